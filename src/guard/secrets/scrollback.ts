import { analyse } from "../../engine/analyse.ts";
import { printsNoSecrets } from "../../programs/harmless.ts";
import type { Span } from "../../syntax/shell/word.ts";
import { findRecognised, findSecrets, mask, redact } from "./redact.ts";
import { visibleText, widthOf, withoutEcho } from "./screen.ts";
import { findUnexplained, type Whereabouts } from "./unexplained.ts";
import { isKnownWord } from "./words.ts";

export const LEFT_OUT = "[output left out]";

const MOST_READ = 20_000;
const MOST_LINES = 40;
const MOST_CHARACTERS = 3000;

const SHELL_PROMPT =
  /^(?:\([\w.-]+\) )?(?:\[?[\w.-]+@[\w.-]+(?:[: ]\S*)?\]?(?: \([\w./-]+\))? ?[$#%>]|(?:ba|z)?sh-[\d.]+[$#]|\$)(?: |$)/;
const OTHER_PROMPT = /^(?:>>>|\w+=[#>]|(?:mysql|sqlite|MariaDB \[\S+\]|[\w.-]+:\d+)>) /;

/** A line as it was before the terminal wrapped it, as far as that can be told. */
interface ScreenLine {
  readonly firstRow: string;
  readonly text: string;
}

/** The longest row need not have been wrapped, and then the words on each side of the break are whole. */
const breaksBetweenWords = (row: string, next: string) =>
  [/[a-z\d]*$/i.exec(row.slice(-30)), /^[a-z\d]*/i.exec(next)].every(
    (word) => word && word[0].length > 1 && isKnownWord(word[0]),
  );

function unwrap(rows: readonly string[], width: number): ScreenLine[] {
  const lines: { firstRow: string; text: string }[] = [];
  rows.forEach((row, at) => {
    const above = rows[at - 1] ?? "";
    const open = above.length >= width && !SHELL_PROMPT.test(row) ? lines.at(-1) : undefined;
    if (open) open.text += breaksBetweenWords(above, row) ? `\n${row}` : row;
    else lines.push({ firstRow: row, text: row });
  });
  return lines;
}

function isOutputSafe(line: string): boolean {
  const { invocations, errors, limit } = analyse(line, { cwd: "", home: undefined });
  return invocations.length > 0 && errors.length === 0 && !limit && invocations.every(printsNoSecrets);
}

/** A number that stands alone in a listing is an id or a size, unless a name beside it says otherwise. */
function redactListing(text: string, where: Whereabouts): string {
  const isNumber = ({ start, end }: Span) => /(?:^|\s)\d+\s$/.test(text.slice(Math.max(start - 1, 0), end + 1));
  return mask(text, [...findRecognised(text), ...findUnexplained(text, where).filter((span) => !isNumber(span))]);
}

/**
 * What a model may see of the screen before `line`: the prompts, the commands redacted, and output only of the commands
 * that are known to print no secrets. That output is redacted too.
 */
export function redactScrollback(transcript: string, line: string, where: Whereabouts): string {
  const screen = visibleText(transcript.slice(-MOST_READ));
  const rows = withoutEcho(screen, line).split("\n");
  const lines = unwrap(transcript.length > MOST_READ ? rows.slice(1) : rows, widthOf(screen));
  const current = lines.pop()?.text ?? "";
  const promptOf = (text: string) =>
    (SHELL_PROMPT.exec(text) ?? OTHER_PROMPT.exec(text))?.[0] ??
    (current.trim() && text.startsWith(current) ? current : "");

  const kept: string[] = [];
  const prompts = new Set<string>();
  let showsOutput = false;
  for (const { firstRow, text } of lines) {
    const prompt = promptOf(text);
    if (prompt) {
      prompts.add(prompt);
      // A row that only happens to be the longest is followed by output, not by more of its command.
      const mayGoOn = text !== firstRow && /[;&|`$]|\s-/.test(text.slice(firstRow.lastIndexOf(" ")));
      showsOutput = !OTHER_PROMPT.test(prompt) && !mayGoOn && isOutputSafe(firstRow.slice(prompt.length));
      const command = showsOutput ? text : firstRow;
      const secrets = findSecrets(text.slice(prompt.length), where);
      kept.push(redact(prompt, where) + mask(command.slice(prompt.length), secrets));
    } else if (showsOutput) kept.push(redactListing(text, where));
    else if (kept.at(-1) !== LEFT_OUT) kept.push(LEFT_OUT);
  }
  // Output that does not end its line stands in front of the next prompt.
  const earlier = SHELL_PROMPT.test(current) ? undefined : [...prompts].find((prompt) => current.endsWith(prompt));
  kept.push(redact(earlier ?? current, where));
  return kept.slice(-MOST_LINES).join("\n").slice(-MOST_CHARACTERS);
}
