import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { replaceFlag, rewritten, withFlag } from "../../model/suggest.ts";
import type { Call } from "../../syntax/command.ts";
import { hasOperand } from "../operands.ts";
import { gitCommands, hasSetting } from "./commands.ts";

const forcedRefspecs = ({ operands }: Call) => operands.filter(({ text }) => /^\+./.test(text));
const really = (test: (call: Call) => boolean) => (call: Call) => !call.flags.has("dry-run") && test(call);
const dryRun = (call: Call) => withFlag(call, "--dry-run");

function withLease(call: Call): string {
  if (call.flags.has("force")) return replaceFlag(call, "force", "--force-with-lease");
  const forced = forcedRefspecs(call);
  return rewritten(call.invocation, (word) => {
    if (word === call.subcommand[0]) return "push --force-with-lease";
    return forced.includes(word) ? word.source.replace("+", "") : undefined;
  });
}

export const pushRules = family("git", () => {
  const { push } = gitCommands();
  return [
    rule({
      id: "git.push-force",
      on: push,
      when: really(
        (call) => call.flags.has("force") || forcedRefspecs(call).length > 0 || hasSetting(call, /\.push=\+/),
      ),
      verdict: "ask",
      reason: "Overwrites the remote branch's history.",
      advice: "--force-with-lease stops if someone else has pushed.",
      suggest: withLease,
      matches: ["git push --force origin topic", "git push -uf origin release", "git push origin +main"],
      ignores: ["git push --force-with-lease", "git push -fn", "git push -u origin login-form", "git push -o -f"],
    }),
    rule({
      id: "git.push-delete",
      on: push,
      when: really((call) => call.flags.has("delete") || hasOperand(call, /^\+?:./)),
      verdict: "ask",
      reason: "Deletes a branch or tag on the remote.",
      suggest: dryRun,
      matches: ["git push origin --delete topic", "git push origin :refs/tags/v1", "git push -d origin topic"],
      ignores: ["git push origin HEAD:topic", "git push origin :"],
    }),
    rule({
      id: "git.push-mirror",
      on: push,
      when: really((call) => call.flags.has("mirror", "prune") || hasSetting(call, /\.mirror(?:=true)?$/)),
      verdict: "ask",
      reason: "Deletes remote branches that you do not have locally.",
      advice: "A dry run lists them.",
      suggest: dryRun,
      matches: ["git push --mirror origin", "git push --prune origin 'refs/heads/*'"],
      ignores: ["git push --all", "git fetch --prune", "git clone --mirror https://example.com/a.git"],
    }),
  ];
});
