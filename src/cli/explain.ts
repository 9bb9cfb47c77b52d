import { safeMessage } from "@secondlook/protocol/sanitise";
import type { Decision } from "../guard/types.ts";
import type { Effect, PlacedPath } from "../model/effect.ts";
import type { Finding } from "../model/finding.ts";
import { type Invocation, startersOf } from "../syntax/shell/invocation.ts";
import { quote, type Word } from "../syntax/shell/word.ts";
import { printDecision } from "./line.ts";

const showWord = ({ kind, text }: Word) => (kind === "literal" ? quote(text) : `<${kind} ${text}>`);
const showTarget = ({ path, word, zone, contents }: PlacedPath) =>
  `${contents ? "all in " : ""}${path ?? word.text} (${zone})`;
const depthOf = (invocation: Invocation) => startersOf(invocation).length;

function showInvocation(invocation: Invocation, cwd: string): string {
  const { name, args, assignments, elevated, machine } = invocation;
  const words = name
    ? [name, ...args].map(showWord)
    : [...assignments].map(([key, value]) => `${key}=${showWord(value)}`);
  const notes = [
    elevated && "as root",
    machine !== "local" && machine,
    invocation.cwd && invocation.cwd !== cwd && `in ${invocation.cwd}`,
  ];
  const where = notes.filter(Boolean).join(", ");
  return `${"  ".repeat(depthOf(invocation))}${words.join(" ") || "(redirect)"}${where && `  [${where}]`}`;
}

function showEffect(effect: Effect): string {
  switch (effect.kind) {
    case "delete": {
      const part = effect.extent === "named" ? "" : `${effect.extent} under `;
      return `delete ${part}${showTarget(effect.target)}${effect.recursive ? ", recursively" : ""}`;
    }
    case "write":
      return `${effect.mode} ${showTarget(effect.target)}`;
    case "move":
      return `move ${showTarget(effect.target)} to ${showTarget(effect.destination)}`;
    case "run":
      return `run code (${effect.origin})`;
    case "data":
      return `${effect.loss} ${effect.object ?? ""}`;
    case "tracked":
      return `${effect.change} tracked files at ${showTarget(effect.target)}`;
    case "discard":
      return `discard ${[...new Set(effect.works.map(({ of }) => of))].join(", ")}`;
    case "shape":
      return effect.shape;
    default:
      return `${effect.kind} ${showTarget(effect.target)}`;
  }
}

const showFinding = ({ verdict, rule, reason }: Finding) => `${verdict} ${rule}: ${reason}`;

function printSection(title: string, lines: readonly string[]): void {
  if (lines.length === 0) return;
  console.log(title);
  for (const line of lines) console.log(`  ${safeMessage(line.replaceAll("\n", "\\n"))}`);
}

export function explain(decision: Decision): void {
  const { invocations, effects, errors, cwd } = decision.analysis;
  printSection("Syntax errors", errors);
  printSection(
    "Commands",
    invocations.map((invocation) => showInvocation(invocation, cwd)),
  );
  printSection("Effects", effects.map(showEffect));
  printSection("Findings", decision.findings.map(showFinding));
  printDecision(decision);
}
