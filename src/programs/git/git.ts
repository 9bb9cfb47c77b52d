import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING } from "../../syntax/options.ts";
import { asidesIn } from "../code-sources.ts";
import { ANY_OPERAND, NO_OPERAND, queries, works } from "../everyday.ts";
import { firstOperand, hasArgumentLike, hasOnly } from "../operands.ts";
import { printsText } from "../outputs.ts";
import { GIT_OPTIONS } from "./commands.ts";
import { DEPLOYS_BY_GIT } from "./deploys.ts";
import { gitEffects } from "./effects.ts";
import { historyRules, rewritesHistory } from "./history.ts";
import { startedByGit } from "./launches.ts";
import { sayWhatIsMeant } from "./meanings.ts";
import { pushRules } from "./push.ts";
import { GIT_ONLY_READS } from "./read-only.ts";
import { worktreeRules } from "./worktree.ts";

const COMMAND_IN_SETTING =
  /^(?:core\.(?:pager|editor|sshCommand|fsmonitor)=|diff\.external=|credential\.helper=!|--(?:upload-pack|receive-pack)=)(.+)/is;

const EVERYDAY = [
  works("* add", "A|all u|update p|patch v|verbose N", ANY_OPERAND),
  works(
    "* commit",
    "m|message= F|file= a|all s|signoff S q|quiet v|verbose amend no-edit allow-empty fixup=",
    ANY_OPERAND,
  ),
  works("* fetch|pull", "all p|prune t|tags r|rebase ff-only q|quiet"),
  works("* switch|branch|merge|cherry-pick|init", "c|create ff-only no-ff no-edit continue q|quiet"),
  works("* branch -d"),
  works("* checkout", "b=", /^(?:-|main|master|develop|(?:feat|feature|fix|bugfix|hotfix|chore)\/[\w-]+)$/),
  works("* rebase", "i|interactive continue autosquash", /^\w[\w./~^-]*$/),
  works("* reset", "soft", /^HEAD[~^]?\d*$/),
  works("* restore --staged"),
  works("* stash", "u|include-untracked m|message=", /^(?:push|pop|apply)$/),
  works("* tag", "a m|message="),
  works("* submodule update", "init recursive", NO_OPERAND),
  works("* mv"),
  queries("* config", "global", /^user\.(?:name|email)$/),
  ...["* status|branch|log|reflog|checkout|switch", "* stash list"].map((commands) => ({
    commands,
    printsNoSecrets: (call: Call) => !hasArgumentLike(call, /^(?:--output|--raw|--patch|--word-diff|-[pLU]\d*$)/),
  })),
];

export default [
  program({
    names: ["git"],
    options: `${GIT_OPTIONS} exec-path=? p|paginate P|no-pager no-optional-locks literal-pathspecs bare v|version`,
    style: LEADING,
    launches: (call, known) => [...asidesIn(call, COMMAND_IN_SETTING), ...startedByGit(call, known)],
    effects: gitEffects,
    // The working folder stands in for the repository's top: deleting either gets the same verdict.
    prints: printsText(({ invocation: { args, cwd } }) =>
      args.at(-1)?.text === "--show-toplevel" ? (cwd ?? ".") : undefined,
    ),
    ...DEPLOYS_BY_GIT,
    subcommands: [...(DEPLOYS_BY_GIT.subcommands ?? []), ...EVERYDAY],
    onlyReads: GIT_ONLY_READS,
    isComplete: (call) => hasOnly("C no-pager")(call) && firstOperand(call) === "add",
    rules: () =>
      [...worktreeRules(), ...pushRules(), ...historyRules()].map((rule) => ({ detail: sayWhatIsMeant, ...rule })),
  }),
  program({ names: ["bfg"], rules: () => [rewritesHistory()] }),
];
