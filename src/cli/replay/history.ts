export const HISTORY_FORMATS = ["bash", "zsh", "fish"] as const;
export type HistoryFormat = (typeof HISTORY_FORMATS)[number];

const ZSH_STAMP = /^: *\d+:\d+;/;
const BASH_STAMP = /^#\d{9,}$/m;
const FISH_ENTRY = "- cmd: ";
const ZSH_META = 0x83;

/** zsh writes some bytes of UTF-8 as a marker, then the byte with one bit flipped. */
const withoutZshMarkers = (bytes: Uint8Array) =>
  bytes.map((byte, at) => (bytes[at - 1] === ZSH_META ? byte ^ 0x20 : byte)).filter((_, at) => bytes[at] !== ZSH_META);

const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");

const READERS: Record<HistoryFormat, (bytes: Uint8Array) => string[]> = {
  // Only time stamps show where a command of several lines ends.
  bash(bytes) {
    const [unstamped = "", ...stamped] = decode(bytes).split(BASH_STAMP);
    return unstamped.split("\n").concat(stamped);
  },
  zsh: (bytes) =>
    decode(withoutZshMarkers(bytes))
      .split(/(?<!\\)\n/)
      .map((entry) => entry.replace(ZSH_STAMP, "").replaceAll("\\\n", "\n")),
  fish: (bytes) =>
    decode(bytes)
      .split("\n")
      .filter((line) => line.startsWith(FISH_ENTRY))
      .map((line) => line.slice(FISH_ENTRY.length).replace(/\\[n\\]/g, (pair) => (pair === "\\n" ? "\n" : "\\"))),
};

export function guessFormat(bytes: Uint8Array, fileName: string): HistoryFormat {
  const lines = decode(bytes.subarray(0, 65_536)).split("\n");
  if (lines.some((line) => line.startsWith(FISH_ENTRY))) return "fish";
  return lines.some((line) => ZSH_STAMP.test(line)) || /(zsh|zhistory|histfile)[^/]*$/.test(fileName) ? "zsh" : "bash";
}

/** The commands in a shell's history file, oldest first. */
export const readHistory = (bytes: Uint8Array, format: HistoryFormat): string[] =>
  READERS[format](bytes)
    .map((command) => command.trim())
    .filter(Boolean);
