import { type CommandRule, rule } from "../../model/rule.ts";
import { replaceFlag, rewritten, withFlag } from "../../model/suggest.ts";
import type { Call } from "../../syntax/command.ts";
import { hasOperand } from "../operands.ts";
import { subcommand } from "./commands.ts";

const forcedRefspecs = ({ operands }: Call) => operands.filter(({ text }) => /^\+./.test(text));
const really = (test: (call: Call) => boolean) => (call: Call) => !call.flags.has("dry-run") && test(call);
const dryRun = (call: Call) => withFlag(call, "--dry-run");

function withLease(call: Call): string | undefined {
  if (call.flags.has("force")) return replaceFlag(call, "force", "--force-with-lease");
  const forced = forcedRefspecs(call);
  // The option would force the other refspecs too.
  if (forced.length === 0 || forced.length < call.operands.length - 1) return undefined;
  return rewritten(call.invocation, (word) => {
    if (word === call.subcommand[0]) return "push --force-with-lease";
    return forced.includes(word) ? word.source.replace("+", "") : undefined;
  });
}

export const pushRules = (): CommandRule[] => [
  rule({
    id: "git.push-force",
    on: subcommand("push|send-pack"),
    about: "discard",
    when: really((call) => call.flags.has("force") || forcedRefspecs(call).length > 0),
    verdict: "ask",
    reason: "Overwrites the remote branch's history.",
    advice: "--force-with-lease stops if someone else has pushed.",
    suggest: withLease,
    suggestsSameJob: true,
    matches: ["git push --force origin topic", "git push -uf origin release", "git push origin +main"],
    ignores: ["git push --force-with-lease", "git push -fn", "git push -u origin login-form", "git push -o -f"],
  }),
  rule({
    id: "git.push-delete",
    on: subcommand("push|send-pack"),
    about: "discard",
    when: really((call) => call.flags.has("delete") || hasOperand(call, /^\+?:./)),
    verdict: "ask",
    reason: "Deletes a branch or tag on the remote.",
    suggest: dryRun,
    matches: ["git push origin --delete topic", "git push origin :refs/tags/v1", "git push -d origin topic"],
    ignores: ["git push origin HEAD:topic", "git push origin :"],
  }),
  rule({
    id: "git.push-mirror",
    on: subcommand("push|send-pack"),
    about: "discard",
    when: really((call) => call.flags.has("mirror", "prune")),
    verdict: "ask",
    reason: "Deletes remote branches that you do not have locally.",
    advice: "A dry run lists them.",
    suggest: dryRun,
    matches: ["git push --mirror origin", "git push --prune origin 'refs/heads/*'"],
    ignores: ["git push --all", "git fetch --prune", "git clone --mirror https://example.com/a.git"],
  }),
];
