import { execFileSync } from "node:child_process";
import { analyse } from "../../src/engine/analyse.ts";
import { decide } from "../../src/engine/decide.ts";
import { findRisks } from "../../src/engine/find-risks.ts";
import { addFacts } from "../../src/facts/add-facts.ts";
import { openProbe } from "../../src/facts/probe.ts";
import { sandbox } from "./sandbox.ts";

/** A sandbox whose project is a real repository with one commit of `files`. */
export function repository(files: Record<string, string> = {}, initOptions: string[] = []) {
  const box = sandbox();
  box.write(`${box.home}/.gitconfig`, "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n");
  const env = { ...box.env, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args: string[]) => execFileSync("git", args, { cwd: box.project, env, stdio: "pipe" }).toString();
  function commit(subject: string, changes: Record<string, string> = {}, folder = ".") {
    for (const [path, content] of Object.entries(changes)) box.write(`${folder}/${path}`, content);
    git("-C", folder, "add", "--all");
    git("-C", folder, "commit", "--allow-empty", "--message", subject);
  }
  function publish() {
    git("init", "--bare", `${box.base}/origin.git`);
    git("remote", "add", "origin", `${box.base}/origin.git`);
    git("push", "--all", "--set-upstream", "origin");
  }
  git("init", ...initOptions);
  commit("Start", files);
  // A busy test machine must not run out the clock.
  const probe = (budgetMs = 20_000) => openProbe(box, budgetMs);
  /** Judges a line, which is never run. */
  async function judge(line: string, { cwd = box.project, using = probe() } = {}) {
    const analysis = analyse(line, { cwd, home: box.home });
    const risks = (of) => findRisks(of, () => true);
    const outcome = decide(analysis, await addFacts(analysis, risks(analysis), risks, async () => using), risks);
    return { ...outcome, reason: outcome.findings[0]?.reason, rule: outcome.findings[0]?.rule };
  }
  return { ...box, git, commit, publish, probe, judge };
}
