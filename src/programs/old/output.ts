import { parseOptions } from "../../syntax/options.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { concatenate, contentOf, saveCopies } from "../../syntax/shell/streams.ts";
import { filesWithin, literal, type Stream } from "../../syntax/shell/word.ts";
import { readArchiving } from "./archives.ts";
import { keepsOnlyCaches } from "./caches.ts";
import { downloadedFiles } from "./downloads.ts";
import { filesRead } from "./filters.ts";
import { followFiles } from "./follow.ts";
import { printedText } from "./printed-text.ts";
import { keepsEveryLine, processesListed } from "./process-lists.ts";
import { listingOf } from "./searches.ts";

function decodes({ program, args }: Invocation): boolean {
  if (/^(?:base(?:32|64|nc)|openssl)$/.test(program))
    return args.some((arg) => /^(?:-[a-z]?[dD]i?|--d\w*)$/.test(arg.text));
  if (program === "xxd") return args.some((arg) => /^-p?r/.test(arg.text));
  return /^(?:uudecode|rev|rot13)$/.test(program);
}

/** For a command that prints secrets, the file that stands for them. */
function secretsPrinted({ program, args }: Invocation, home: string): string | undefined {
  switch (program) {
    case "env":
    case "printenv":
    case "set":
      return args.length === 0 ? "/proc/self/environ" : undefined;
    case "gpg":
      return args.some(({ text }) => text.startsWith("--export-secret")) ? `${home}/.gnupg` : undefined;
    case "gh":
      return args[0]?.text === "auth" && args[1]?.text === "token" ? `${home}/.config/gh/hosts.yml` : undefined;
    default:
      return undefined;
  }
}

function inputOf(invocation: Invocation, known: Knowledge): Stream | undefined {
  const files = invocation.name ? filesRead(invocation) : [];
  if (files.length === 0) return invocation.stdin;
  const contents = files.map((file) => (file.text === "-" ? invocation.stdin : contentOf(file, invocation.cwd, known)));
  return contents.reduce(concatenate);
}

/** Any other program is taken for a filter: its output has the origin of its input, but not the text. */
function filtered(input: Stream, invocation: Invocation): Stream {
  const { origin, listing, processes } = input;
  return {
    ...input,
    text: undefined,
    origin: origin !== "download" && decodes(invocation) ? "decoded" : origin === "typed" ? "program" : origin,
    listing: listing && { roots: listing.roots, filtered: true, onlyCaches: keepsOnlyCaches(invocation) },
    processes: processes && keepsEveryLine(invocation) ? processes : undefined,
    producer: invocation.program,
  };
}

/** What a command prints. Notes the files that it fills on the way. */
export function outputOf(invocation: Invocation, known: Knowledge): Stream | undefined {
  const { program: producer, args, name } = invocation;
  const secrets = secretsPrinted(invocation, known.home);
  if (secrets) return { origin: "program", files: [literal(secrets)], producer };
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
  followFiles(invocation, known);

  const archiving = readArchiving(invocation);
  if (archiving) {
    const archive: Stream = { origin: "file", files: archiving.members, producer };
    if (archiving.file) saveCopies([archiving.file], archive, invocation, known);
    return archiving.file ? undefined : archive;
  }

  const [listing, processes] = [listingOf(invocation), processesListed(invocation)];
  if (listing || processes) return { origin: "program", listing, processes, producer };

  const input = inputOf(invocation, known);
  if (!input || /^(?:wc|\w+sum)$/.test(producer)) return { origin: "program", producer };
  if (producer === "tee") saveCopies(parseOptions(args, "").operands, input, invocation, known);
  return /^(?:cat|tee|pv|)$/.test(producer) ? { ...input, producer } : filtered(input, invocation);
}
