// A history is read a piece at a time. Until a command is whole it stays in latin1, where a character is a byte.

export const HISTORY_FORMATS = ["bash", "zsh", "fish"] as const;
export type HistoryFormat = (typeof HISTORY_FORMATS)[number];

const ZSH_STAMP = /^: *\d+:\d+;/;
const BASH_STAMP = /^#\d{9,}$/;
const FISH_ENTRY = "- cmd: ";
const BYTE_ORDER_MARK = /^\xEF\xBB\xBF/;

/** Takes a file's lines in turn, and then undefined. Returns a command whenever one is complete. */
type HistoryReader = (line: string | undefined) => string | undefined;

/** zsh writes some bytes of UTF-8 as a marker, then the byte with one bit flipped. */
const withoutZshMarkers = (text: string) =>
  text.replace(/\x83(.)/gs, (_, byte: string) => String.fromCharCode(byte.charCodeAt(0) ^ 0x20));

const READERS: Record<HistoryFormat, () => HistoryReader> = {
  // Only time stamps show where a command of several lines ends.
  bash() {
    let sinceStamp: string[] | undefined;
    return (line) => {
      if (line === undefined || BASH_STAMP.test(line)) {
        const command = sinceStamp?.join("\n");
        sinceStamp = [];
        return command;
      }
      sinceStamp?.push(line);
      return sinceStamp ? undefined : line;
    };
  },
  zsh() {
    const continued: string[] = [];
    return (line = "") => {
      continued.push(line.replace(/\\$/, ""));
      return line.endsWith("\\") ? undefined : withoutZshMarkers(continued.splice(0).join("\n")).replace(ZSH_STAMP, "");
    };
  },
  fish: () => (line) =>
    line?.startsWith(FISH_ENTRY)
      ? line.slice(FISH_ENTRY.length).replace(/\\[n\\]/g, (pair) => (pair === "\\n" ? "\n" : "\\"))
      : undefined,
};

function guessFormat(lines: readonly string[], fileName: string): HistoryFormat {
  if (lines.some((line) => line.startsWith(FISH_ENTRY))) return "fish";
  return lines.some((line) => ZSH_STAMP.test(line)) || /(zsh|zhistory|histfile)[^/]*$/.test(fileName) ? "zsh" : "bash";
}

/** The whole lines that each chunk completes. */
async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let unfinished = "";
  for await (const chunk of chunks) {
    const lines = chunk.toString("latin1").split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    if (lines.length > 0) yield lines;
  }
  yield [unfinished];
}

const tidy = (line: string) => line.replace(BYTE_ORDER_MARK, "").replace(/\r$/, "");

const decoded = (commands: readonly (string | undefined)[]) =>
  commands.flatMap((command) => (command && Buffer.from(command, "latin1").toString().trim()) || []);

/** The commands in a shell's history file, oldest first, in batches. The format is told from the start of the file. */
export async function* readHistory(
  chunks: AsyncIterable<Buffer>,
  fileName: string,
  format?: HistoryFormat,
): AsyncGenerator<string[]> {
  let read: HistoryReader | undefined;
  for await (const batch of linesOf(chunks)) {
    const lines = batch.map(tidy);
    read ??= READERS[format ?? guessFormat(lines, fileName)]();
    yield decoded(lines.map(read));
  }
  yield decoded([read?.(undefined)]);
}
