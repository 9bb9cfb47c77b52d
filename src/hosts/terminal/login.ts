// Which machine and folder a line is typed in, where that is not known to be a local shell's.
import { hostname, userInfo } from "node:os";
import { attempt } from "../../base/attempt.ts";
import { basename, expandHome, homeOf, isAtOrInside, normalise } from "../../base/paths.ts";
import type { Context } from "../../model/context.ts";
import { hasOtherFiles, inEveryTab, isOurs } from "./foreground.ts";
import { type Passage, passageOf } from "./passages.ts";
import { TELLING_PROMPTS } from "./readers.ts";
import type { ScreenEntry } from "./screen.ts";
import type { Tab, Tabs } from "./tabs.ts";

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

/** The command that started the program, and the last one at a prompt of another `identity`, where they are passages. */
function typedPassages({ prompt, commands, isInProgram }: Evidence, identity: (prompt: string) => string) {
  const passageIn = (command: ScreenEntry | undefined) => command && passageOf(command.text.trim().split(/\s+/));
  const last = commands.findLast((command) => identity(command.prompt) !== identity(prompt));
  return [isInProgram ? passageIn(commands.at(-1)) : undefined, passageIn(last)];
}

const machineIn = (prompt: string) => shownIn(prompt).machine ?? prompt.trim();
const loginIn = (prompt: string) => `${shownIn(prompt).user}@${machineIn(prompt)}`;

function passageOfTab(tab: Tab): Passage | undefined {
  if (hasOtherFiles(tab)) return { to: "machine" };
  return passageOf(tab.words) ?? (isOurs(tab) ? undefined : { to: "user" });
}

/** The passages that may have led here, those on the screen first. */
function passagesOf(evidence: Evidence): Passage[] {
  const [inTab, ...others] = evidence.tabs.matching.map(passageOfTab);
  const isAgreed = others.every((other) => JSON.stringify(other) === JSON.stringify(inTab));
  // A prompt that names no machine also changes with the time or git's state, so /proc has the last word.
  const hasEnded = !shownIn(evidence.prompt).machine && inEveryTab(evidence.tabs, (tab) => !passageOfTab(tab));
  const typed = hasEnded ? [] : [machineIn, loginIn].flatMap((identity) => typedPassages(evidence, identity));
  return [...typed, isAgreed ? inTab : undefined].filter((passage) => passage !== undefined);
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
  /** The cursor is in a program that the last command started. */
  readonly isInProgram: boolean;
  readonly tabs: Tabs;
}

type Place = Pick<Context, "cwd" | "runs" | "login">;

/** What the prompt shows, and a name near it that may be mere output. */
function readPrompt({ prompt, rowAbove }: Evidence): ShownLogin & { readonly label?: string } {
  const above: ShownLogin | undefined = BARE_PROMPT.test(prompt) ? FIRST_OF_TWO_ROWS.exec(rowAbove)?.groups : undefined;
  return { ...(above && SECOND_OF_TWO_ROWS.test(prompt) ? above : shownIn(prompt)), label: above?.machine };
}

const isOurName = (user: string | undefined, home: string) =>
  user === basename(home) || user === attempt(() => userInfo().username);

/** Another user's line. Only a folder in our own home is one that we are sure to see as they do. */
function asAnotherUser(login: Context["login"], folder: string | undefined, ourHome: string): Place {
  const home = homeOf(login?.user);
  const cwd = folder ? normalise(expandHome(folder, home)) : "";
  const isSeen = folder?.startsWith("/") && ourHome !== "" && isAtOrInside(cwd, ourHome);
  return { runs: isSeen ? undefined : "unseen", login: { ...login, home }, cwd };
}

export function placeOf(evidence: Evidence, { cwd, home = "" }: Context): Place {
  const { prompt, commands, isInProgram, tabs } = evidence;
  const { label, ...shown } = readPrompt(evidence);
  const passages = passagesOf(evidence);
  const away = passages.filter(({ to }) => to === "machine");
  const switched = passages.find(({ to }) => to === "user");
  const { address, user: userThere } = away.find((passage) => passage.address) ?? {};
  const user = (isInProgram ? switched?.user : undefined) ?? shown.user ?? switched?.user ?? userThere;
  const machine = shown.machine ?? address;
  const login = machine || user || label ? { machine, user, address, label } : undefined;
  const folder = wholeFolder(shown.folder, commands);

  const showsThisMachine = shown.machine !== undefined && isThisMachine(shown.machine);
  // A port of this machine may be a tunnel, so the prompt has to agree.
  const leadsBack = ({ address = "" }: Passage) =>
    showsThisMachine && (LOOPBACK.test(address) || isThisMachine(address));
  const isSameFolder = shown.folder !== undefined && [cwd, basename(cwd)].includes(expandHome(shown.folder, home));
  // Without tabs, the transcript may come from a machine whose name is not ours, and yet speak of our folder.
  const isAnother = shown.machine !== undefined && !showsThisMachine && (tabs.isTerminal || !isSameFolder);
  if (isAnother || !away.every(leadsBack)) {
    // In a local prompt, such a tag mostly names a cloud profile or a cluster.
    const there = { ...login, label: label ?? TAG.exec(prompt)?.[1] };
    // Above `ssh host psql` stands the prompt of the place that was left.
    if (isInProgram && !isAnother)
      return { runs: "elsewhere", login: { ...there, machine: address, user: userThere }, cwd: "" };
    return { runs: "elsewhere", login: there, cwd: folder ? normalise(expandHome(folder, homeOf(user))) : "" };
  }
  const isNamedOther = user !== undefined && (showsThisMachine || tabs.isTerminal || user === "root");
  // With `sudo`, root's name is ours only if its home folder is too.
  const isUs = isOurName(user, home) && !(switched && user === "root" && home !== homeOf(user));
  if ((switched || isNamedOther) && !isUs)
    return asAnotherUser(login, isInProgram && switched ? undefined : folder, home);
  return { login, cwd: folder && !isSameFolder ? normalise(expandHome(folder, home)) : cwd };
}

/** The tabs that the screen does not rule out, by the address that was typed or the machine that the prompt names. */
export function tabsAt(prompt: string, address: string | undefined, tabs: readonly Tab[]): readonly Tab[] {
  const { machine } = shownIn(prompt);
  const leadingTo = (name: string | undefined, key = (text: string): unknown => text) =>
    tabs.filter((tab) => name && key(passageOfTab(tab)?.address ?? "") === key(name));
  const isRemotePrompt = machine !== undefined && !isThisMachine(machine);
  const onSameSide = tabs.filter((tab) => machine && (passageOfTab(tab)?.to === "machine") === isRemotePrompt);
  const fitting = [leadingTo(address), isRemotePrompt ? leadingTo(machine, shortName) : [], onSameSide];
  return fitting.find(({ length }) => length > 0) ?? tabs;
}
