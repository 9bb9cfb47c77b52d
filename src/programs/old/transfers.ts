import type { Collector, FileTool } from "../../model/collector.ts";
import { type Flags, type OptionList, parseOptions } from "../../syntax/options.ts";
import { contentOf } from "../../syntax/shell/streams.ts";
import { append, basename, dropPrefix, filesWithin, type Word } from "../../syntax/shell/word.ts";
import { CURL_OPTIONS, WGET_OPTIONS } from "./downloads.ts";
import { isFolder } from "./writers.ts";

const isLoopback = ({ text }: Word) => /^(?:\w+:\/\/)?(?:localhost|127\.[\d.]+|\[::1\])(?:[:/]|$)/.test(text);
const remotePrefix = ({ text }: Word) => /^(?:\w+:\/\/[^/]*|[^/:]+::?)/.exec(text)?.[0];

function sendStdin(does: Collector): void {
  for (const file of does.invocation.stdin?.files ?? []) does.send(file);
}

/** Sends a file and, if the line made it, what went into it. */
function sendFile(file: Word, does: Collector): void {
  if (file.text === "-") sendStdin(does);
  else
    for (const source of new Set([file, ...(contentOf(file, does.invocation.cwd, does.around).files ?? [])]))
      does.send(source);
}

/** `key=$(grep KEY .env | cut -d= -f2)`: that is what the key is kept there for. */
const passesOwnKey = ({ marked, holes }: Word) =>
  marked.includes("=") &&
  holes.every(
    ({ stream: { producer = "", files = [] } = {} }) =>
      files.length === 0 ||
      (/^(?:cut|awk|sed)$/.test(producer) && files.every(({ text }) => basename(text).startsWith(".env"))),
  );

/** `$(cat file)` in an argument. */
function sendSubstituted(words: readonly Word[], does: Collector): void {
  for (const file of filesWithin(words.filter((word) => !passesOwnKey(word))) ?? []) does.send(file);
}

/** `@file`, `name=@file` and `name=<file` */
function sendAttached(words: readonly Word[], does: Collector): void {
  for (const word of words) {
    const prefix = /^[\w-]*=?[@<]/.exec(word.marked)?.[0];
    if (!prefix) continue;
    const path = dropPrefix(word, prefix.length)
      .marked.replace(/;.*/s, "")
      .replace(/^~(?=\/)/, does.around.home);
    sendFile(does.around.holes.word(path), does);
  }
}

const curl: FileTool = (args, does) => {
  const { flags, operands } = parseOptions(args, CURL_OPTIONS);
  if (operands.length > 0 && operands.every(isLoopback)) return;
  const bodies = ["data", "data-binary", "data-ascii", "data-urlencode", "json", "form"].flatMap((name) =>
    flags.values(name),
  );
  sendAttached(bodies, does);
  sendSubstituted([...bodies, ...flags.values("data-raw"), ...operands], does);
  for (const file of flags.values("upload-file")) sendFile(file, does);
};

const wget: FileTool = (args, does) => {
  const { flags, operands } = parseOptions(args, WGET_OPTIONS);
  if (operands.length > 0 && operands.every(isLoopback)) return;
  for (const file of [...flags.values("post-file"), ...flags.values("body-file")]) sendFile(file, does);
  sendSubstituted([...flags.values("post-data"), ...flags.values("body-data"), ...operands], does);
};

const fromStdin: FileTool = (args, does) => {
  if (args.some(isLoopback)) return;
  sendStdin(does);
  if (/^(?:https?|xhs?)$/.test(does.invocation.program)) sendAttached(args, does);
};

const mail: FileTool = (args, does) => {
  sendStdin(does);
  for (const file of parseOptions(args, "a|A|attach= s=").flags.values("attach")) sendFile(file, does);
};

function copyBetweenHosts(operands: readonly Word[], does: Collector): void {
  const to = operands.at(-1);
  if (!to || operands.length < 2 || isLoopback(to)) return;
  if (!remotePrefix(to)) {
    const name = basename(operands.at(-2)?.text.replace(/^[^/]*:/, "") ?? "");
    does.write(isFolder(to, does) ? append(to, `/${name}`) : to, "replace");
    return;
  }
  for (const from of operands.slice(0, -1)) if (!remotePrefix(from)) sendFile(from, does);
  if (/^[^/]+:\/etc\/.*[^/]$/.test(to.marked))
    does.write(does.around.holes.word(to.marked.slice(to.marked.indexOf("/"))), "replace");
}

const copier =
  (options: OptionList): FileTool =>
  (args, does) => {
    const { flags, operands } = parseOptions(args, options);
    if (operands.some(remotePrefix) && !flags.has("dry-run", "dryrun")) copyBetweenHosts(operands, does);
  };

/** Such a tool's other subcommands take paths too. */
const withCopyCommand =
  (tool: FileTool): FileTool =>
  (args, does) => {
    if (args.some(({ text }) => /^(?:cp|mv|scp|r?sync|(?:copy|move)(?:to)?)$/.test(text))) tool(args, does);
  };

const sftp: FileTool = (args, does) => {
  if (args.some(isLoopback)) return;
  for (const [, path = ""] of does.invocation.stdin?.text?.matchAll(/^[ \t]*m?put (?:-\w+ )*["']?([^\s"']+)/gm) ?? [])
    sendFile(does.around.holes.word(path), does);
};

/** `croc send FILE` */
const sendsOperands: FileTool = (args, does) => {
  if (args[0]?.text === "send") for (const file of args.slice(1)) sendFile(file, does);
};

export const RSYNC_OPTIONS = `n|dry-run e|rsh= f|filter= exclude= include= exclude-from= include-from= files-from= link-dest=
  backup-dir= b|backup log-file= port= bwlimit= timeout= chmod= chown= rsync-path= password-file= T|temp-dir= B= M= list-only`;

/** Whether rsync really deletes what the source lacks, and keeps no copy. */
export const prunesDestination = (flags: Flags): boolean =>
  flags.all.some(({ spelling }) => /^del(?:ete(?:-|$)|$)/.test(spelling)) &&
  !flags.has("dry-run", "list-only", "backup", "backup-dir");

const rsync: FileTool = (args, does) => {
  const { flags, operands } = parseOptions(args, RSYNC_OPTIONS);
  const to = operands.at(-1);
  if (!to || operands.length < 2 || flags.has("dry-run", "list-only")) return;
  copyBetweenHosts(operands, does);
  if (remotePrefix(to) || !prunesDestination(flags)) return;
  // Without a trailing slash the source folder itself is copied, and only its counterpart is pruned.
  for (const { text } of operands.slice(0, -1)) {
    does.delete(/(?:^|\/)\.?$/.test(text) ? to : append(to, `/${basename(text)}`), true, "extras");
  }
};

const gh: FileTool = (args, does) => {
  const [noun, verb, ...files] = parseOptions(args, "d|desc= f|filename=").operands;
  if (noun?.text !== "gist" || verb?.text !== "create") return;
  sendStdin(does);
  for (const file of files) sendFile(file, does);
};

/** Programs that move files between hosts. Of the far side, only a file in /etc is an effect. */
export const transfers = (): Record<string, FileTool> => ({
  curl,
  wget,
  rsync,
  gh,
  sftp,
  "nc|ncat|netcat|socat|telnet|ssh|http|https|xh|xhs|pastebinit|wgetpaste": fromStdin,
  "mail|mailx|mutt|sendmail": mail,
  scp: copier("i= P= o= F= J= c= l= S="),
  "aws|gsutil|gcloud|rclone": withCopyCommand(copier("profile= region= acl= exclude= include= config=")),
  "croc|wormhole": sendsOperands,
  "dig|nslookup|host|ping": sendSubstituted,
  openssl: (args, does) => args[0]?.text === "s_client" && fromStdin(args, does),
});
