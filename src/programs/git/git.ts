import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import type { CommandRule } from "../../model/rule.ts";
import { deploys } from "../../model/subcommand.ts";
import { type Call, command, parseCall, readCall } from "../../syntax/command.ts";
import { GNU, LEADING } from "../../syntax/options.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { asCommand, type Launch } from "../../syntax/shell/launch.ts";
import { literal } from "../../syntax/shell/word.ts";
import { asidesIn } from "../code-sources.ts";
import { actingArgument } from "../only-reads.ts";
import { firstOperand, hasArgument, hasOnly } from "../operands.ts";
import { printsText } from "../outputs.ts";
import { hint, target } from "../targets/naming.ts";
import { rewritesHistory } from "./add-ons.ts";
import { GIT_OPTIONS } from "./commands.ts";
import { configOf, sayWhatIsMeant, startedByAlias } from "./meanings.ts";
import { printsNoPatch } from "./reading.ts";
import type { GitSubcommand } from "./subcommand.ts";
import { readSubcommand, rowNamed, SUBCOMMANDS, subcommand } from "./table.ts";

const COMMAND_IN_SETTING =
  /^(?:core\.(?:pager|editor|sshCommand|fsmonitor)=|diff\.external=|credential\.helper=!|--(?:upload-pack|receive-pack)=)(.+)/is;

/** What a setting or an alias makes of a call, and the commands that its subcommand runs. */
function started(git: Call, known: Knowledge): readonly Launch[] {
  const { invocation, operands } = git;
  const row = rowNamed(firstOperand(git));
  if (!row || row.isAddOn) return startedByAlias(git, known);
  const read = readSubcommand(invocation);
  const meant = read?.row.means?.(read.call, configOf(git, known));
  if (!meant) return read?.row.launches?.(read.call, known) ?? [];
  const upToSubcommand = invocation.args.slice(0, invocation.args.length - operands.length + 1);
  return asCommand([literal("git"), ...upToSubcommand, ...meant.map((each) => known.holes.word(each))]);
}

function actingPart({ flags, operands: [name, ...args], invocation }: Call): string | undefined {
  const unlisted = flags.all.find(({ isListed }) => !isListed)?.word.text;
  if (unlisted || !name) return unlisted;
  const { onlyReads, options } = rowNamed(name.text) ?? {};
  const reading = command("git", options, GNU);
  const call = parseCall(reading, { ...invocation, args });
  const action = onlyReads && call ? actingArgument(onlyReads, call, reading) : "";
  return action === undefined ? undefined : `${name.text} ${action}`.trim();
}

/** The subcommand's row, unless git is given an option that could make it do more. */
const plainRow = (git: Call) => (hasOnly("C no-pager")(git) ? rowNamed(firstOperand(git)) : undefined);

/** Platforms that deploy on a push are given a remote each. */
function deployingRemote(call: Call): string | undefined {
  const push = firstOperand(call) === "push" ? readCall(subcommand("push"), call.invocation) : undefined;
  const remote = push && !push.flags.has("dry-run") ? firstOperand(push) : "";
  return /^(?!origin$|upstream$)[\w-]+$/.test(remote) ? remote : undefined;
}

const movesTree = (git: Call) =>
  rowNamed(firstOperand(git))?.movesTree === true && !hasArgument(git, "-b", "-c", "--check", "--stat");

function rulesOfSubcommand({ names, rules }: GitSubcommand): CommandRule[] {
  if (!rules) return [];
  const own = subcommand(words(names).join("|"));
  return rules(own).map((rule) => ({ detail: sayWhatIsMeant, ...rule, on: rule.on ?? own }));
}

export default [
  program({
    names: ["git"],
    options: `${GIT_OPTIONS} exec-path=? p|paginate P|no-pager no-optional-locks literal-pathspecs bare v|version`,
    style: LEADING,
    launches: (call, known) => [...asidesIn(call, COMMAND_IN_SETTING), ...started(call, known)],
    effects({ invocation }, does) {
      const read = readSubcommand(invocation);
      read?.row.effects?.(read.call, does);
      const works = read?.row.discards?.(read.call) ?? [];
      if (works.length > 0) does.add({ kind: "discard", invocation, works });
    },
    // The working folder stands in for the repository's top: deleting either gets the same verdict.
    prints: printsText(({ invocation: { args, cwd } }) =>
      args.at(-1)?.text === "--show-toplevel" ? (cwd ?? ".") : undefined,
    ),
    // With `-c`, any subcommand can be made to run any program.
    onlyReads: { unlessOption: ["c", "config-env", "exec-path", "paginate"], unless: actingPart },
    isComplete: (call) => plainRow(call)?.isComplete === true,
    printsNoSecrets: (call) => plainRow(call)?.printsNoSecrets === true && printsNoPatch(call),
    subcommands: [
      // A push deploys to the app that its remote names. A pull deploys to the server that it runs on.
      deploys((call) => deployingRemote(call) !== undefined || movesTree(call)),
      ...SUBCOMMANDS.flatMap(({ everyday = [] }) => everyday),
    ],
    reaches: (call) => [hint(target("app", [deployingRemote(call)]))],
    reachesIf: (call) => deployingRemote(call) !== undefined,
    rules: () => SUBCOMMANDS.flatMap(rulesOfSubcommand),
  }),
  program({ names: ["bfg"], rules: () => [rewritesHistory()] }),
];
