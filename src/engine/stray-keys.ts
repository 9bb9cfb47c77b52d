import type { Analysis } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";
import { hasRules, programNamed } from "../programs/look-up.ts";
import { languageOf } from "../syntax/readers/bare-line.ts";
import { analyse } from "./analyse.ts";
import { matchRules } from "./match.ts";

/** Lines start with these too, though no rule or effect is on them. */
const STARTERS = [":", "cat", "cd", "echo", "for", "if", "while", "until", "case", "do", "then", "else", "elif"];

const touchesFiles = (name: string) => programNamed(name)?.effects !== undefined;

function isKnown(name: string): boolean {
  const { effects, launches, runs } = programNamed(name) ?? {};
  return hasRules(name) || Boolean(effects ?? launches ?? runs) || STARTERS.includes(name);
}

// Keys that page, quit or answer: any number of these may be left over, but only two of any others.
const PAGER_KEYS = /^(?:[ qynjkbg:\d]|\s){0,12}/i;
// `crm` is a program, but far more often `rm` behind the key that cancels our own question in a shell.
const RARE_PROGRAMS = ["crm"];
const MOST_OTHER_KEYS = 2;
// A comment, a quote, an option, a path, an assignment or a call.
const IS_SYNTAX = /^[#'"`$\\*<>-]|[=/(]/;

/** `asphalt` alone is more likely a word than `halt`, and many longer names end in a two-letter program's. */
const isNoCoincidence = (name: string, rest: string) => rest !== name && (name.length > 2 || touchesFiles(name));

/** The terminal leaves keys pressed without Enter in front of the next line: `qrm -rf ~` runs as `rm -rf ~`. */
export function findBehindStrayKeys(analysis: Analysis, isProgram: (name: string) => boolean): Finding[] {
  const line = analysis.line.trimStart();
  const [firstWord = ""] = line.slice(0, 64).split(/\s/, 1);
  if (analysis.limit || analysis.foreground || IS_SYNTAX.test(firstWord)) return [];
  if (isKnown(firstWord) && !RARE_PROGRAMS.includes(firstWord)) return [];

  const pagerKeys = PAGER_KEYS.exec(line)?.[0].length ?? 0;
  const mostKeys = Math.max(pagerKeys, Math.min(MOST_OTHER_KEYS, firstWord.length - 2));
  for (let length = 1; length <= mostKeys; length++) {
    const name = /^[\w.-]{2,40}(?=\s|$)/.exec(line.slice(length, length + 42))?.[0];
    const rest = line.slice(length);
    const isCommand = name !== undefined && isKnown(name) && (length <= pagerKeys || isNoCoincidence(name, rest));
    // Database clients page their output too.
    const isStatement = /^q+$/.test(line.slice(0, length)) && languageOf(rest) !== undefined;
    if (!isCommand && !isStatement) continue;
    const findings = matchRules(analyse(rest, analysis));
    if (findings.length === 0) continue;
    if (isProgram(firstWord)) return [];
    const advice = "The first keys look left over from an earlier program, so the rest would run.";
    return findings.map((finding) => ({ ...finding, verdict: "ask", advice, uncertain: true }));
  }
  return [];
}
