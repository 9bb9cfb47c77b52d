// The second call about a line, which comes with the transcript.
import type { Places } from "../../base/os/places.ts";
import { isHiddenInput } from "../../guard/secrets/password-prompt.ts";
import type { Line } from "../../guard/types.ts";
import type { Caller } from "../../model/caller.ts";
import type { Finding } from "../../model/finding.ts";
import type { Answer, LineJudge } from "../types.ts";
import { bytesReadBy, keysOf, ruleKeyOf, wasAskedAbout } from "./answered.ts";
import { asData } from "./foreground.ts";
import { tabsAt } from "./login.ts";
import { leaveNote, readNote, type TabNote } from "./notes.ts";
import { type Reader, SHELL } from "./readers.ts";
import { entryOf } from "./screen.ts";
import { finished } from "./shell-progress.ts";
import { readSituation, type Sighting, type Situation } from "./situation.ts";
import { type Statement, statementSize } from "./statement.ts";
import { isStricterAs, judgeInAnyTab, tryRules } from "./strictest.ts";
import type { Tabs } from "./tabs.ts";

/** A longer statement is judged as it grows, before its beginning scrolls out of the transcript. */
const MOST_LINES_HELD = 20;

/**
 * Whether the lines above a shell's `> ` may be mere output. If that is the shell's first prompt too, a program could
 * print the start of a heredoc to make the next command pass for text.
 */
const mayBePrinted = ({ reader, earlier, above }: Statement, open: readonly number[]) =>
  reader === SHELL &&
  earlier.length > 0 &&
  !open.includes(statementSize(earlier)) &&
  above.some((line) => entryOf(line, SHELL.more));

/** Cancel takes back only the last line, and the end of input may yet run those before it. */
function withPending(answer: Answer, { toDrop = "press Ctrl-C" }: Reader): Answer {
  const pending = `The statement's earlier lines stay pending if this one does not run. To drop them, ${toDrop}.`;
  return answer.verdict === "allow" ? answer : { ...answer, message: `${answer.message}\n${pending}` };
}

/** The sighting as it would be in each tab that the line may come from. */
function inEachTab(sighting: Sighting, { prompt = "", alone }: Situation): Sighting[] {
  const { tabs, isHere } = sighting;
  if (isHere || tabs.matching.length < 2) return [];
  return tabsAt(prompt, alone.login?.address, tabs.matching).map((tab) => ({
    ...sighting,
    tabs: { ...tabs, matching: [tab] },
  }));
}

/** Assignments on the screen may be mere output, or undone by now, so they count only where they raise the verdict. */
async function withAssignments(line: Line, definitions: string | undefined, caller: Caller): Promise<Line> {
  if (!definitions) return line;
  const informed = { ...line, definitions };
  return (await isStricterAs(informed, line, caller)) ? informed : line;
}

interface Remembered {
  readonly isJoined: boolean;
  /** The bytes of the line that its program has yet to read. */
  readonly unread: number;
}

/** Tells the next call, and the shell's snippet, what is unfinished and what has been asked. */
function remember({ matching }: Tabs, places: Places, note: TabNote, { isJoined, unread }: Remembered): void {
  const isOneTab = matching.length === 1;
  // The shell has yet to read the Enter and, if it lags behind, the line itself. With several tabs only the Enter
  // counts, since a whole line could also be pasted into another tab.
  const toRead = isOneTab && unread > 0 ? [1, 1 + unread] : [1];
  for (const { pid } of matching) {
    const before = bytesReadBy(pid);
    const bytesRead = before === undefined ? [] : toRead.map((count) => before + count);
    if (note.open.length + note.asked.length > 0) leaveNote(places, pid, { ...note, bytesRead });
    else if (isOneTab || isJoined) leaveNote(places, pid, undefined);
  }
}

export async function answerWithScreen(sighting: Sighting, caller: Caller, judge: LineJudge): Promise<Answer> {
  const { places } = caller;
  const { matching, isTerminal } = sighting.tabs;
  const notes = matching.flatMap(({ pid }) => readNote(places, pid) ?? []);
  const wasOpen = notes.flatMap(({ open }) => open);
  const read = (seen: Sighting) => readSituation(seen, places.home, wasOpen);
  const situation = read(sighting);
  const { alone, statement, assignments, isUnread, otherReading } = situation;
  if (otherReading && (await isStricterAs(otherReading, alone, caller))) return judge(otherReading, caller);

  const isDoubtful = statement !== undefined && mayBePrinted(statement, wasOpen);
  const isFlaggedAlone = isDoubtful && (await tryRules(alone, caller)).verdict !== "allow";
  const { reader, earlier = [] } = (!isFlaggedAlone && statement) || {};
  const lines = [...earlier, alone.command];
  const text = lines.join("\n");
  const { isOpen, runs } = reader?.progress(text) ?? finished(text);

  const open = isOpen ? [statementSize(lines)] : [];
  // We may wait for the rest only if we are sure to look at the screen again.
  const leaveOpen = () => matching.filter(({ pid }) => leaveNote(places, pid, { open, asked: [] })).length > 0;
  const mustJudgeAll = isOpen && ((isTerminal && !leaveOpen()) || earlier.length >= MOST_LINES_HELD);
  const command = mustJudgeAll ? text : runs;

  const answered: Finding[] = [];
  function wasAnswered(finding: Finding): boolean {
    const was = notes.some((note) => wasAskedAbout(places, earlier.join("\n"), finding, note));
    if (was) answered.push(finding);
    return was;
  }
  // A line that runs nothing yet is data for the rules, but a custom handler still sees it.
  const inFull = (line: Line) => (command ? withAssignments({ ...line, command }, assignments, caller) : asData(line));
  const inTabs = inEachTab(sighting, situation).map((each) => read(each).alone);
  const readings = await Promise.all((inTabs.length > 0 ? inTabs : [alone]).map(inFull));
  const given = await judgeInAnyTab(readings, { ...caller, wasAnswered }, judge);
  const answer = reader && earlier.length > 0 ? withPending(given, reader) : given;

  // A line that is refused is taken back, which leaves the program waiting as before.
  if (earlier.length > 0 && answer.verdict !== "allow") open.push(statementSize(earlier));
  const mayBePassword = !statement && isHiddenInput(sighting.command, sighting.transcript);
  const asked = answer.verdict === "block" ? [] : [...answered, ...(answer.findings ?? [])];
  const keys = mayBePassword ? asked.map(ruleKeyOf) : keysOf(places, text, asked);
  const unread = isUnread ? Buffer.byteLength(sighting.command) : 0;
  remember(sighting.tabs, places, { open, asked: keys }, { isJoined: earlier.length > 0, unread });
  // A suggestion is typed in place of this line alone.
  return earlier.length > 0 || isOpen ? { ...answer, suggestion: undefined } : answer;
}
