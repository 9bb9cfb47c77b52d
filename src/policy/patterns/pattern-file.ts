import { rethrowFault } from "../../base/attempt.ts";
import { readText } from "../../base/os/files.ts";
import type { Finding, Verdict } from "../../model/finding.ts";
import type { Policy } from "../policy.ts";
import type { Problem } from "../problem.ts";
import { parsePythonRegex, type Regex } from "./python-syntax.ts";
import { OutOfSteps, search } from "./search.ts";

const MOST_STEPS = 2_000_000;
const VERDICTS: readonly Verdict[] = ["allow", "ask", "block"];

interface Pattern {
  readonly regex: Regex;
  readonly finding: Finding;
}

function parseLine(source: string, file: string, line: number): Pattern | Problem {
  const [word = "", pattern, message, suggestion] = source.split(" | ").map((field) => field.trim());
  const verdict = VERDICTS.find((known) => known === word.toLowerCase());
  if (!verdict || !pattern) {
    const fix = "Write allow, ask or block, then the regex, with a space on each side of the bar between them.";
    return { file, line, message: "the line is not a rule", fix };
  }
  const reason = message || (verdict === "allow" ? "" : "Matches a pattern in example-hook-rules.conf.");
  const kind = verdict === "allow" ? { rule: "pattern.note", isNote: true, isFixed: true } : { rule: "pattern.match" };
  const finding: Finding = { ...kind, restsOn: "text", verdict, reason, detail: `(${file}:${line})`, suggestion };
  try {
    return { regex: parsePythonRegex(pattern), finding };
  } catch (error) {
    rethrowFault(error);
    const fix = "Correct it. Atomic groups, possessive repeats and conditionals are not supported.";
    return { file, line, message: `the regex cannot be read (${(error as Error).message.split(": ").at(-1)})`, fix };
  }
}

/** The first match wins. An `allow` shields a line from the patterns below it, not from the built-in rules. */
function firstMatch(patterns: readonly Pattern[], line: string): Finding[] {
  const budget = { steps: MOST_STEPS };
  for (const { regex, finding } of patterns) {
    try {
      if (search(regex, line, budget)) return [finding];
    } catch (error) {
      if (!(error instanceof OutOfSteps)) throw error;
      const reason = "A pattern takes too long to try on this line.";
      return [{ rule: "pattern.limit", verdict: "ask", restsOn: "text", reason, detail: finding.detail }];
    }
  }
  return [];
}

function parseFile(file: string): (Pattern | Problem)[] {
  try {
    const text = readText(file) ?? "";
    if (text.includes("\0")) throw new Error("it is UTF-16 or binary");
    return text
      .split(/\r\n?|\n/)
      .flatMap((source, index) =>
        /^\s*(#|$)/.test(source) ? [] : [parseLine(source.replace(/ \|\s*$/, ""), file, index + 1)],
      );
  } catch (error) {
    rethrowFault(error);
    return [{ file, message: (error as Error).message, fix: "Make it a readable UTF-8 text file." }];
  }
}

/** Adds the rules of the terminal's example hook: `verdict | regex | message | suggestion`. */
export function addPatternFile(policy: Policy, file: string): Policy {
  const lines = parseFile(file);
  const patterns = lines.filter((line) => "regex" in line);
  const problems = [...policy.problems, ...lines.filter((line) => "fix" in line)];
  return { ...policy, problems, matchPatterns: (line) => firstMatch(patterns, line) };
}
