import { program } from "../../model/program.ts";
import { LEADING } from "../../syntax/options.ts";
import { asidesIn } from "../code-sources.ts";
import { firstOperand, hasOnly } from "../operands.ts";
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
    onlyReads: GIT_ONLY_READS,
    isComplete: (call) => hasOnly("C no-pager")(call) && firstOperand(call) === "add",
    rules: () =>
      [...worktreeRules(), ...pushRules(), ...historyRules()].map((rule) => ({ detail: sayWhatIsMeant, ...rule })),
  }),
  program({ names: ["bfg"], rules: () => [rewritesHistory()] }),
];
