// Puts together what /proc and the screen say about a line. /proc counts first, since anything can print a prompt.
import type { Line } from "../../guard/types.ts";
import { isStatement } from "../../syntax/readers/bare-line.ts";
import { clientWords, launchersOf, starts, variablesOfClient } from "./clients.ts";
import { asData, inEveryTab, programOf } from "./foreground.ts";
import { expandHistory, expandNumbers } from "./history.ts";
import { placeOf, shownIn } from "./login.ts";
import { REPLS, SHELL } from "./readers.ts";
import { entryOf, readScreen, type Screen, type ScreenEntry } from "./screen.ts";
import { commandsIn, findStatement, type Statement } from "./statement.ts";
import type { Tabs } from "./tabs.ts";

/** A request with its transcript, which is empty if transcripts are off, and the tabs that it may come from. */
export interface Sighting {
  readonly command: string;
  readonly cwd: string;
  readonly transcript: string;
  readonly tabs: Tabs;
  readonly isHere: boolean;
}

export interface Situation {
  /** The line in its context, without the lines before it. */
  readonly alone: Line;
  /** The prompt of the shell that reads the line, or that started the program which does. */
  readonly prompt?: string;
  /** Undefined if the screen does not end in a prompt that we know. */
  readonly statement?: Statement | undefined;
  /** What the line is if the screen misleads us, or has listed the history. It counts where its verdict is stricter. */
  readonly otherReading?: Line | undefined;
  /** The commands on the screen that have set the shell's variables. */
  readonly assignments?: string;
  /** The screen shows a shell's prompt with nothing behind it yet. */
  readonly isUnread?: boolean;
}

/** The line above is a lone `read`, and the cursor is behind its prompt, which is not the shell's. */
function answersRead({ above, current, isEchoed }: Screen): boolean {
  const command = entryOf(above.at(-1) ?? "", SHELL.prompt)?.text ?? "";
  const isRead = /^read(?: [^;&|]*)?$/.test(command) && command.includes(current.trim());
  return isEchoed && isRead && !entryOf(current, SHELL.prompt);
}

/** The last command is `cat > file` and the cursor is at the start of a line. /proc knows better, unless ssh hides it. */
const feedsFile = ({ current }: Screen, commands: readonly ScreenEntry[], tabs: Tabs) =>
  current === "" &&
  /^(?:cat *>>?|(?:sudo )?tee(?: -a)? ) *[\w./~-]+ *$/.test(commands.at(-1)?.text ?? "") &&
  tabs.matching.every((tab) => programOf(tab) === "ssh");

/** The last prompt on the line: output that does not end its own line stands in front. */
function lastPromptIn(line: string): string {
  const entry = entryOf(line.slice(Math.max(line.search(/\[?[\w.-]{1,32}@/), 0)), SHELL.prompt);
  return entry ? lastPromptIn(entry.text) || entry.prompt : "";
}

/** The commands that the same user has typed on the same machine, and so presumably to the same shell. */
function ownCommands(prompt: string, commands: readonly ScreenEntry[]): string[] {
  const loginOf = (text: string) => `${shownIn(text).user}@${shownIn(text).machine}`;
  return commands.flatMap((each) => (loginOf(each.prompt) === loginOf(prompt) && each.text.trim()) || []);
}

/** The line with what `!!` and its kin stand for. */
function withHistory(line: Line, history: readonly string[]): Line {
  const command = expandHistory(line.command, history);
  // An unknown reference must not pass for a file that is not there.
  return command === undefined ? { ...line, runs: line.runs === "here" ? undefined : line.runs } : { ...line, command };
}

/** A command that sets or unsets variables, and runs nothing. */
const SETS_VARIABLES = /^(?:unset(?: \w+)+|(?:export +)?(?:\w+=[^\s;&|<>()`]*(?: +|$))+)$/;

/** A name with words behind it, which is neither an assignment nor a call. */
const LIKE_COMMAND = /^\s*[\w./-]+\s+[^\s=(]/;

function inRepl(statement: Statement, line: Line, tabs: Tabs, launchers: readonly (readonly string[])[]): Situation {
  const { reader, earlier } = statement;
  const isFirstLine = earlier.length === 0;
  if (isFirstLine && reader.shellEscape && line.command.startsWith(reader.shellEscape)) {
    return { alone: { ...line, command: line.command.slice(reader.shellEscape.length) } };
  }
  const alone = {
    ...line,
    variables: variablesOfClient(reader, tabs),
    foreground: clientWords(reader, statement, launchers),
  };
  const isConfirmed = inEveryTab(tabs, ({ words }) => starts(words, reader));
  const mayBeCommand = isFirstLine && !isConfirmed && LIKE_COMMAND.test(line.command) && !isStatement(line.command);
  return { statement, alone, otherReading: mayBeCommand ? line : undefined };
}

/** `open`: the sizes of the statements that the last line may have left unfinished. */
export function readSituation(sighting: Sighting, home: string | undefined, open: readonly number[]): Situation {
  const { command, cwd, transcript, tabs, isHere } = sighting;
  const screen = readScreen(transcript, command);
  const launchers = launchersOf(tabs, commandsIn(screen.above, ""));
  const repls = REPLS.filter((repl) => !repl.isPromptCommon || launchers.some((words) => starts(words, repl)));
  const statement = findStatement(isHere ? [SHELL] : [...repls, SHELL], screen, command, open);
  const repl = statement?.reader === SHELL ? undefined : statement;

  const ownPrompt = repl ? "" : (statement?.prompt ?? lastPromptIn(screen.current.slice(-600)));
  const commands = commandsIn((statement ?? screen).above, ownPrompt);
  // Any other program runs where the last command was typed.
  const prompt = ownPrompt || (commands.at(-1)?.prompt ?? "");
  const rowAbove = (ownPrompt && (statement ?? screen).above.at(-1)) || "";
  const place = isHere
    ? ({ cwd, runs: "here" } as const)
    : placeOf({ prompt, commands, rowAbove, isInProgram: repl !== undefined, tabs }, { cwd, home });
  const typed = statement?.line ?? command;
  const line: Line = { ...place, command: typed, typed, transcript };

  if (repl) return { ...inRepl(repl, line, tabs, launchers), prompt };
  if (answersRead(screen)) return { alone: asData(line) };
  if (!statement && !isHere && feedsFile(screen, commands, tabs)) return { alone: asData(line) };
  const client = REPLS.find((each) => each.client && inEveryTab(tabs, ({ words }) => starts(words, each)));
  // With no prompt to go by, any other line may be a password, or be typed ahead for the shell.
  if (client && isStatement(typed))
    return { alone: { ...line, foreground: clientWords(client, { prompt: "", above: [] }, launchers) } };
  const history = ownCommands(prompt, commands);
  const assignments = history.filter((each) => SETS_VARIABLES.test(each)).join("\n");
  const isUnread = !screen.isEchoed && screen.current === statement?.prompt;
  if (statement?.earlier.length) return { prompt, statement, assignments, isUnread, alone: line };
  const listed = expandNumbers(typed, screen.above);
  const otherReading = listed === typed ? undefined : withHistory({ ...line, command: listed }, history);
  return { prompt, statement, assignments, isUnread, otherReading, alone: withHistory(line, history) };
}
