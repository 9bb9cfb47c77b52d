import { readArchiving, readUnpacking } from "./archives.ts";
import { downloadedFiles } from "./downloads.ts";
import { filesRead } from "./filters.ts";
import type { Knowledge } from "./frame.ts";
import type { Invocation, Redirect } from "./invocation.ts";
import { parseOptions } from "./options.ts";
import { fileKey, isSocket } from "./paths.ts";
import { printedText } from "./printed-text.ts";
import { listingOf, matchesOnlyCaches } from "./searches.ts";
import {
  append,
  basename,
  filesWithin,
  literal,
  MOST_FILES_FOLLOWED,
  type Stream,
  soleHole,
  type Word,
} from "./word.ts";

const SUSPICION: readonly Stream["origin"][] = ["typed", "program", "unseen", "file", "decoded", "download"];

function both<Item>(first: readonly Item[] | undefined, second: readonly Item[] | undefined) {
  if (!first || !second) return first ?? second;
  return first.length > MOST_FILES_FOLLOWED ? first : [...first, ...second];
}

/** Two outputs, one after the other. */
export function concatenate(first: Stream | undefined, second: Stream | undefined): Stream | undefined {
  if (!first || !second) return first ?? second;
  const worse = SUSPICION.indexOf(first.origin) > SUSPICION.indexOf(second.origin) ? first : second;
  const text = first.text === undefined || second.text === undefined ? undefined : first.text + second.text;
  return { ...worse, text, files: both(first.files, second.files), open: both(first.open, second.open) };
}

/** What reading a file would give: a pipe's content, what the line put there, or just "a file". */
export function contentOf(file: Word, cwd: string | undefined, { files }: Knowledge): Stream {
  const hole = soleHole(file);
  if (hole?.isPipe && hole.stream) return hole.stream;
  if (file.text === "/dev/null") return { origin: "typed", text: "" };
  if (isSocket(file.text)) return { origin: "download" };
  const key = fileKey(file.marked, cwd);
  return { ...(files.get(key) ?? { origin: "file", files: [file] }), open: [key] };
}

export function rememberWrite({ mode, target }: Redirect, content: Stream, cwd: string | undefined, known: Knowledge) {
  const key = fileKey(target.marked, cwd);
  const before = mode === "append" ? known.files.get(key) : undefined;
  const written = concatenate(before, content) ?? content;
  // A file that some program generated is a file like any other.
  if (written.origin === "program" && !written.files) known.files.delete(key);
  else known.files.set(key, { ...written, producer: undefined });
}

function decodes({ program, args }: Invocation): boolean {
  if (/^(?:base(?:32|64|nc)|openssl)$/.test(program))
    return args.some((arg) => /^(?:-[a-z]?[dD]i?|--d\w*)$/.test(arg.text));
  if (program === "xxd") return args.some((arg) => /^-p?r/.test(arg.text));
  return /^(?:uudecode|rev|rot13)$/.test(program);
}

function keepsOnlyCaches({ program, args }: Invocation): boolean {
  const [pattern, ...others] = args.filter(({ text }) => text !== "-E");
  return /^e?grep$/.test(program) && others.length === 0 && matchesOnlyCaches(pattern?.text ?? "");
}

function inputOf(invocation: Invocation, known: Knowledge): Stream | undefined {
  const files = invocation.name ? filesRead(invocation) : [];
  if (files.length === 0) return invocation.stdin;
  const contents = files.map((file) => (file.text === "-" ? invocation.stdin : contentOf(file, invocation.cwd, known)));
  return contents.reduce(concatenate);
}

function saveCopies(files: readonly Word[], content: Stream, { cwd }: Invocation, known: Knowledge): void {
  for (const target of files) rememberWrite({ mode: "replace", target }, content, cwd, known);
}

/** A copy keeps its origin. A file that was shown in a pager or editor counts as reviewed. */
function followFiles(invocation: Invocation, known: Knowledge): void {
  const { program, args, cwd } = invocation;

  const unpacking = readUnpacking(invocation);
  if (unpacking) {
    const { file, folder } = unpacking;
    const archive = file ? contentOf(file, cwd, known) : invocation.stdin;
    const isOwnFolder = folder !== undefined && folder.text !== ".";
    if (archive?.origin === "download") known.unpacked.set(fileKey(folder?.marked ?? ".", cwd), isOwnFolder);
  } else if (/^(?:cp|mv|install|ln)$/.test(program)) {
    const [from, to] = args.slice(-2);
    if (!from || !to) return;
    const copy = /(?:\/|^\.)$/.test(to.text) ? append(to, `/${basename(from.text)}`) : to;
    saveCopies([copy], contentOf(from, cwd, known), invocation, known);
  } else if (/^(?:gunzip|bunzip2|unxz|unzstd)$/.test(program)) {
    for (const arg of args)
      saveCopies([literal(arg.text.replace(/\.\w+$/, ""))], contentOf(arg, cwd, known), invocation, known);
  } else if (/^(?:less|more|bat|n?vim?|nano|view)$/.test(program)) {
    for (const arg of args) known.files.delete(fileKey(arg.marked, cwd));
    known.unpacked.clear();
  }
}

/** What a command prints. Notes the files that it fills on the way. */
export function outputOf(invocation: Invocation, known: Knowledge): Stream | undefined {
  const { program: producer, args, name } = invocation;
  if (/^(?:cd|set|export|true|:|sleep|mkdir)$/.test(producer) || (!name && invocation.redirects.length === 0))
    return undefined;

  const text = printedText(invocation, known.home);
  known.budget.spendText(text?.length ?? 0);
  if (text !== undefined) return { origin: "typed", text, files: filesWithin(args), producer };

  const saved = downloadedFiles(invocation);
  if (saved) {
    saveCopies(saved, { origin: "download" }, invocation, known);
    return saved.length > 0 ? undefined : { origin: "download", producer, fetchedBy: invocation.span };
  }

  if (/^(?:env|printenv)$/.test(producer) && args.length === 0) {
    return { origin: "program", files: [literal("/proc/self/environ")], producer };
  }
  if (producer === "pgrep" || producer === "pidof") return { origin: "program", processes: args, producer };
  if (producer === "gpg" && args.some(({ text }) => text.startsWith("--export-secret"))) {
    return { origin: "program", files: [literal(`${known.home}/.gnupg`)], producer };
  }
  followFiles(invocation, known);

  const archiving = readArchiving(invocation);
  if (archiving) {
    const archive: Stream = { origin: "file", files: archiving.members, producer };
    if (archiving.file) saveCopies([archiving.file], archive, invocation, known);
    return archiving.file ? undefined : archive;
  }

  const listing = listingOf(invocation);
  if (listing) return { origin: "program", listing, producer };

  const input = inputOf(invocation, known);
  if (!input || /^(?:wc|\w+sum)$/.test(producer)) return { origin: "program", producer };
  if (producer === "tee") saveCopies(parseOptions(args, "").operands, input, invocation, known);
  if (/^(?:cat|tee|pv|)$/.test(producer)) return { ...input, producer };

  const { origin } = input;
  const onlyCaches = input.listing && keepsOnlyCaches(invocation);
  return {
    ...input,
    text: undefined,
    processes: undefined,
    origin: origin !== "download" && decodes(invocation) ? "decoded" : origin === "typed" ? "program" : origin,
    listing: input.listing && { roots: input.listing.roots, filtered: true, onlyCaches },
    producer,
  };
}
