import { basename, expandHome } from "../../base/paths.ts";
import type { Collector } from "../../model/collector.ts";
import type { Call } from "../../syntax/command.ts";
import { append, filesWithin, type Word } from "../../syntax/shell/word.ts";

export const isLoopback = ({ text }: Word) => /^(?:\w+:\/\/)?(?:localhost|127\.[\d.]+|\[::1\])(?:[:/]|$)/.test(text);
export const isRemote = ({ text }: Word): boolean => /^(?:\w+:\/\/|[^/:]+:)/.test(text);

export function sendStdin(does: Collector): void {
  for (const file of does.invocation.stdin?.files ?? []) does.send(file);
}

/** Sends a file and, if the line made it, what went into it. */
export function sendFile(file: Word, does: Collector): void {
  if (file.text === "-") sendStdin(does);
  else for (const source of new Set([file, ...(does.contentOf(file).files ?? [])])) does.send(source);
}

/** `key=$(grep KEY .env | cut -d= -f2)`: one key from `.env` is sent as a setting, which is what it is for. */
const passesOwnKey = ({ marked, holes }: Word) =>
  marked.includes("=") &&
  holes.every(
    ({ stream: { producer = "", files = [] } = {} }) =>
      files.length === 0 ||
      (["cut", "awk", "sed"].includes(producer) && files.every(({ text }) => basename(text).startsWith(".env"))),
  );

/** `$(cat file)` in an argument. */
export function sendSubstituted(words: readonly Word[], does: Collector): void {
  for (const file of filesWithin(words.filter((word) => !passesOwnKey(word))) ?? []) does.send(file);
}

/** `@file`, `name=@file` and `name=<file` */
export function sendAttached(words: readonly Word[], does: Collector): void {
  for (const word of words) {
    const prefix = /^[\w-]*=?[@<]/.exec(word.marked)?.[0];
    if (!prefix) continue;
    const path = expandHome(word.marked.slice(prefix.length).replace(/;.*/s, ""), does.around.home);
    sendFile(does.around.holes.word(path), does);
  }
}

/** On the other host, only overwriting a file in /etc counts as an effect. */
export function copyBetweenHosts(operands: readonly Word[], does: Collector, takesFolders = false): void {
  const to = operands.at(-1);
  if (!to || operands.length < 2 || isLoopback(to)) return;
  if (!isRemote(to)) {
    const name = basename(operands.at(-2)?.text.replace(/^[^/]*:/, "") ?? "");
    const place = does.isFolder(to) ? append(to, `/${name}`) : to;
    does.write(place, "replace");
    // A folder is merged into the one that is there, and what it holds cannot be seen.
    if (takesFolders) does.unpack("other", undefined, place);
    return;
  }
  for (const from of operands.slice(0, -1)) if (!isRemote(from)) sendFile(from, does);
  if (/^[^/]+:\/etc\/.*[^/]$/.test(to.marked))
    does.write(does.around.holes.word(to.marked.slice(to.marked.indexOf("/"))), "replace");
}

/** For a program that hands its standard input to the host that it is given. */
export function sendInput({ invocation }: Call, does: Collector): void {
  if (!invocation.args.some(isLoopback)) sendStdin(does);
}
