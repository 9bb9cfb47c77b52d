// `secondlook allow --last` works from one small file, which each line that a person gets flagged replaces.

import type { Places } from "../base/os/places.ts";
import { cutAfter, oneLine } from "../base/text.ts";
import type { Analysis } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";
import { tagFor } from "../policy/exceptions.ts";
import type { Exception } from "../policy/schema/settings.ts";
import { distinctAmong } from "../policy/what-runs.ts";
import { marksOf, passName } from "./passes.ts";
import { redact, redactStart } from "./secrets/redact.ts";
import { readJson, statePath, tryToRemove, writePrivate } from "./state/files.ts";
import { fingerprint } from "./state/fingerprint.ts";
import type { Occasion } from "./types.ts";

const LONGEST_COMMAND = 1024;
const LONGEST_QUOTE = 200;
const MOST_EXCEPTIONS = 50;

/** The exceptions that would let a line through from now on, or why there can be none. */
export type Always = { readonly exceptions: readonly Exception[] } | { readonly obstacle: string };

export interface LastFlagged {
  readonly version: 1;
  /** The name of the line's pass. */
  readonly pass: string;
  /** What the pass covers. */
  readonly marks?: readonly string[];
  /** Redacted. Left out under `audit = false`. */
  readonly command?: string;
  readonly always: Always;
}

const pathIn = (places: Places) => statePath(places, "last-flagged.json");

const isPlainLine = (text: string) => text.length <= LONGEST_COMMAND && !/[\p{Cc}\p{Cf}\p{Cs}]/u.test(text);

function obstacleTo({ line: { command, cwd }, analysis, caller }: Occasion, findings: readonly Finding[]) {
  if (findings.some(({ verdict }) => verdict === "block")) return "it was blocked";
  if (findings.some(({ guardsSelf }) => guardsSelf)) return "it changes secondlook itself";
  if (findings.some(({ isFixed }) => isFixed)) return "a mode or the project's own rule flagged it";
  if (!cwd.startsWith("/") || analysis.runs === "elsewhere") return "its folder is not known";
  if (!isPlainLine(command.trim())) return "it is too long, or has several lines or control characters";
  if (!isPlainLine(cwd) || cwd.includes("$")) return "a policy cannot name its folder";
  if (redact(command, { cwd, env: caller.env }) !== command) return "it may hold a secret";
  return undefined;
}

/** A command that is too long for a policy, or may hold a secret, is told by its fingerprint. */
function quoted(runs: string, { line: { cwd }, caller: { places, env } }: Occasion): string {
  const safe = cutAfter(
    oneLine(redactStart(runs.split("\n", 1)[0] ?? "", LONGEST_QUOTE, { cwd, env })),
    2 * LONGEST_QUOTE,
  ).trim();
  return safe === runs ? runs : safe + tagFor(runs, (text) => fingerprint(places, text));
}

/** One exception for each thing that was shown, so that the line asks again if it ever puts something else at risk. */
export function alwaysFor(occasion: Occasion, findings: readonly Finding[]): Always {
  const obstacle = obstacleTo(occasion, findings);
  if (obstacle) return { obstacle };
  const { command, cwd } = occasion.line;
  const shown = distinctAmong(findings, occasion.analysis);
  if (shown.length > MOST_EXCEPTIONS) return { obstacle: "it does too many different things" };
  const line = { command: command.trim(), cwd, exact: true };
  return {
    exceptions: shown.map(({ rule, runs, target }) => ({ rule, ...line, runs: quoted(runs, occasion), target })),
  };
}

function recordOf(
  { line: { command, cwd }, caller, policy, analysis }: Occasion,
  findings: readonly Finding[],
  always: Always,
): LastFlagged {
  const marks = marksOf(caller.places, findings, analysis);
  const record = { version: 1, pass: passName(caller.places, command), marks } as const;
  if (!policy.audit) return { ...record, always: { obstacle: "audit = false keeps it from being recorded" } };
  return { ...record, command: redactStart(command, LONGEST_COMMAND, { cwd, env: caller.env }), always };
}

/** `secondlook allow --last` gets a question too, and must not become the last line itself. */
const grantsPass = ({ invocations }: Analysis): boolean =>
  invocations.some(
    ({ program, args }) => program.startsWith("secondlook") && args.some(({ text }) => text === "allow"),
  );

/**
 * Returns whether the line was kept. One that comes without `always` may be a password, and is not. The line before it
 * is forgotten all the same, or `allow --last` would pass that one by mistake.
 */
export function rememberFlagged(occasion: Occasion, findings: readonly Finding[], always: Always | undefined): boolean {
  const path = pathIn(occasion.caller.places);
  if (!path || grantsPass(occasion.analysis)) return false;
  tryToRemove(path);
  return always !== undefined && writePrivate(path, JSON.stringify(recordOf(occasion, findings, always)));
}

export function readLastFlagged(places: Places): LastFlagged | undefined {
  const path = pathIn(places);
  const record = path ? readJson<LastFlagged>(path) : undefined;
  return record?.version === 1 && /^\w+$/.test(record.pass) ? record : undefined;
}
