import type { Collector } from "../../model/collector.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import { asCommand } from "../../syntax/shell/launch.ts";
import { basename, literal } from "../../syntax/shell/word.ts";
import { asidesIn } from "../code-sources.ts";
import { printsText } from "../outputs.ts";
import { GIT_OPTIONS, startedByGit } from "./launches.ts";
import { GIT_ONLY_READS } from "./read-only.ts";

const COMMAND_IN_SETTING =
  /^(?:core\.(?:pager|editor|sshCommand|fsmonitor)=|diff\.external=|credential\.helper=!|--(?:extcmd|upload-pack|receive-pack)=)(.+)/is;

/** The history of a template that was cloned a moment ago is no loss. */
function noteClone({ operands: [subcommand, ...rest] }: Call, does: Collector): void {
  if (subcommand?.text !== "clone") return;
  const [url, folder] = parseOptions(rest, "depth= b|branch= o|origin= c|config= filter=").operands;
  const name = folder?.marked ?? basename(url?.marked ?? "").replace(/\.git$/, "");
  const { path, zone } = does.target(does.around.holes.word(name));
  if (path && zone === "in-tree") does.around.cloned.add(`${path}/.git`);
}

export const git = program({
  names: ["git"],
  options: `${GIT_OPTIONS} exec-path=? p|paginate P|no-pager no-optional-locks literal-pathspecs bare v|version`,
  style: LEADING,
  launches: (call, known) => [...asidesIn(call, COMMAND_IN_SETTING), ...startedByGit(call, known)],
  effects: noteClone,
  // Not always the same folder, but one that must be guarded in the same way.
  prints: printsText(({ invocation: { args, cwd } }) =>
    args.at(-1)?.text === "--show-toplevel" ? (cwd ?? ".") : undefined,
  ),
  onlyReads: GIT_ONLY_READS,
});

export const hub = program({
  names: ["hub"],
  launches: ({ invocation }) => asCommand([literal("git"), ...invocation.args]),
});
