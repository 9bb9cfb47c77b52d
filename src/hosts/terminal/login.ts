// Which machine and folder a line is typed in, where that is not known to be a local shell's.
import { hostname } from "node:os";
import { basename, expandHome, normalise } from "../../base/paths.ts";
import type { Context } from "../../model/context.ts";
import { homeOf } from "../../model/zones.ts";
import { SSH_OPTIONS } from "../../programs/network/ssh.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import { literal } from "../../syntax/shell/word.ts";
import { inEveryTab } from "./foreground.ts";
import { TELLING_PROMPTS } from "./readers.ts";
import type { ScreenEntry } from "./screen.ts";
import type { Tabs } from "./tabs.ts";

const SSH_CLIENTS = ["ssh", "autossh", "mosh", "dbclient"];
const GATEWAYS = ["kubectl", "oc", "docker", "heroku", "fly", "flyctl"];
/** `ops@web ~/app`, `┌──(ops㉿web)-[~/app]`, `ops in 🌐 web in ~/app` */
const FIRST_OF_TWO_ROWS =
  /^\W{0,8}(?<user>[\w.-]+)(?: ?[@㉿] ?| (?:in|at|on) \W{0,4})(?<machine>[\w.-]+)(?: in |\W{1,4}?)(?<folder>[~/][^\s\]]*)/;
const SECOND_OF_TWO_ROWS = /^[└╰]/;
const BARE_PROMPT = /^\S{1,3} ?$/;
const TAG = /^\[([\w -]+)\] /;
const LOOPBACK = /^(?:localhost|127\.[\d.]+|::1)$/;

interface ShownLogin {
  readonly user?: string;
  readonly machine?: string;
  readonly folder?: string;
}

export function shownIn(prompt: string): ShownLogin {
  const shown: ShownLogin = TELLING_PROMPTS.map((pattern) => pattern.exec(prompt)?.groups).find(Boolean) ?? {};
  return { ...shown, user: shown.user ?? (/# ?$/.test(prompt) ? "root" : undefined) };
}

/** Where `ssh host` goes, also behind `sudo`, `gcloud compute` and the like. */
function sshDestinationOf(words: readonly string[]): ShownLogin | undefined {
  const at = words.findIndex((word) => SSH_CLIENTS.includes(basename(word)));
  const { flags, operands } = parseOptions(words.slice(at + 1).map(literal), SSH_OPTIONS, LEADING);
  const groups = /^(?:ssh:\/\/)?(?:(?<user>.*)@)?(?<machine>[^@]+?)(?::\d+)?$/.exec(operands[0]?.text ?? "")?.groups;
  return at >= 0 && groups ? { machine: groups.machine, user: groups.user ?? flags.value("l")?.text } : undefined;
}

/** Where `kubectl exec` and its kin go, as far as their words tell. */
function containerOf(words: readonly string[]): ShownLogin | undefined {
  if (!GATEWAYS.includes(basename(words[0] ?? ""))) return undefined;
  const { flags, operands } = parseOptions(words.slice(1).map(literal), "context= n|namespace= a|app= H|host= c=");
  const isEntered = operands.some(({ text }) => ["exec", "run", "ssh", "rsh"].includes(text));
  const machine = ["context", "host", "namespace", "app"].flatMap((name) => flags.value(name)?.text ?? []).join("/");
  return isEntered && machine ? { machine } : undefined;
}

const destinationOf = (words: readonly string[]) => containerOf(words) ?? sshDestinationOf(words);

/** The command that led to this prompt: the last command that was typed on another machine. */
function typedDestination(prompt: string, commands: readonly ScreenEntry[]): ShownLogin | undefined {
  const identity = (text: string) => shownIn(text).machine ?? text.trim();
  const last = commands.findLast((command) => identity(command.prompt) !== identity(prompt));
  return last && destinationOf(last.text.trim().split(/\s+/));
}

/** Some prompts show only the folder's own name. The last `cd` may give the rest. */
function wholeFolder(folder: string | undefined, commands: readonly ScreenEntry[]): string | undefined {
  if (folder === undefined || /^[~/]/.test(folder)) return folder;
  const changed = commands.map(({ text }) => /^\s*cd\s+(\S+?)\/?\s*$/.exec(text)?.[1]).findLast(Boolean) ?? "";
  return /^[~/]/.test(changed) && basename(changed) === folder ? changed : undefined;
}

const shortName = (machine: string) => machine.toLowerCase().split(".")[0];
const isThisMachine = (machine: string) => shortName(machine) === shortName(hostname());

export interface Evidence {
  /** The shell's prompt, or empty if none is on the screen. */
  readonly prompt: string;
  /** The commands that were typed before it. */
  readonly commands: readonly ScreenEntry[];
  /** The row above the prompt, which is part of it if the prompt has two. */
  readonly rowAbove: string;
  readonly tabs: Tabs;
}

export function placeOf(
  { prompt, commands, rowAbove, tabs }: Evidence,
  { cwd, home = "" }: Context,
): Pick<Context, "cwd" | "runs" | "login"> {
  const above: ShownLogin | undefined = BARE_PROMPT.test(prompt) ? FIRST_OF_TWO_ROWS.exec(rowAbove)?.groups : undefined;
  // Above any other bare prompt, that row may be mere output.
  const shown = above && SECOND_OF_TWO_ROWS.test(prompt) ? above : shownIn(prompt);
  const label = above?.machine;
  const isInSsh = inEveryTab(tabs, ({ words }) => SSH_CLIENTS.includes(basename(words[0] ?? "")));
  const [inTab, ...others] = isInSsh ? tabs.matching.map(({ words }) => destinationOf(words)) : [];
  const isAgreed = others.every((other) => other?.machine === inTab?.machine);
  const destination = typedDestination(prompt, commands) ?? (isAgreed ? inTab : undefined);
  const [address, user] = [destination?.machine, shown.user ?? destination?.user];
  const machine = shown.machine ?? address;
  const login = machine || user || label ? { machine, user, address, label } : undefined;
  const folder = wholeFolder(shown.folder, commands);

  const isSameFolder = shown.folder !== undefined && [cwd, basename(cwd)].includes(expandHome(shown.folder, home));
  // Without tabs, the transcript may come from a machine whose name is not ours, and yet speak of our folder.
  const isAnother = machine !== undefined && !isThisMachine(machine) && (tabs.isTerminal || !isSameFolder);
  const isRemote = address === undefined ? isInSsh : !LOOPBACK.test(address) && !isThisMachine(address);
  if (isAnother || isRemote) {
    return {
      runs: "elsewhere",
      // In a local prompt, such a tag mostly names a cloud profile or a cluster.
      login: { ...login, label: label ?? TAG.exec(prompt)?.[1] },
      cwd: folder ? normalise(expandHome(folder, homeOf(user))) : "",
    };
  }
  const ownHome = user === "root" && process.getuid?.() !== 0 ? homeOf(user) : home;
  return {
    login,
    cwd: folder && !isSameFolder ? normalise(expandHome(folder, ownHome)) : cwd,
  };
}
