import { execFileSync } from "node:child_process";
import { openProbe } from "../../src/facts/probe.ts";
import { sandbox } from "../support/sandbox.ts";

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
  const probe = (budgetMs = 20_000) => openProbe(box.places, box.env, budgetMs);
  return { ...box, git, commit, publish, probe };
}
