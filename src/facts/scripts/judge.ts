import { Budget, LimitReached } from "../../base/limits.ts";
import { analyse } from "../../engine/analyse.ts";
import type { Finding } from "../../model/finding.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { addFacts } from "../add-facts.ts";
import type { Inquiry, LookUp } from "../inquiry.ts";
import { isLocal } from "../inquiry.ts";
import { printable } from "../loss.ts";
import type { Probe } from "../probe.ts";
import { FACT_RULES, type FactFinding, findingFor } from "../rules.ts";
import { definiteOf } from "./definite.ts";
import { packageScripts } from "./package-scripts.ts";
import { scriptFiles } from "./script-files.ts";

export interface Script {
  /** For the message. */
  readonly name: string;
  readonly text: string;
  readonly cwd: string;
}

const MAX_BYTES = 64 * 1024;
const MAX_COMMANDS = 1000;

/** Ends a script's analysis early, as running one is an everyday line. What it found until then still counts. */
class ScriptBudget extends Budget {
  private readonly probe: Probe;
  private commandsSeen = 0;

  constructor(probe: Probe) {
    super();
    this.probe = probe;
  }

  override spendCommand(): void {
    if (++this.commandsSeen > MAX_COMMANDS) throw new LimitReached("the commands read in a script");
  }

  override spendWords(count: number): void {
    if (this.probe.isOutOfTime()) throw new LimitReached("the time for look-ups");
    super.spendWords(count);
  }
}

function scriptsOf(invocation: Invocation, { probe }: Inquiry): Script[] {
  const { program, cwd } = invocation;
  if (!isLocal(invocation) || cwd === undefined || probe.isOutOfTime()) return [];
  if (!/^(?:npm|pnpm|yarn|bun|node)$/.test(program)) return scriptFiles(probe, invocation, cwd, MAX_BYTES);
  return packageScripts(probe, invocation, cwd).filter(({ text }) => text.length <= MAX_BYTES);
}

/** The flagged command as the script has it, with the download that feeds it. */
function quoted({ text }: Script, { invocation, effect }: Finding): string {
  let command = invocation;
  while (command && !command.span) command = command.parent;
  if (!command?.span) return "it";
  const { start, end } = command.span;
  const fetchStart = effect?.kind === "run" ? effect.fetchedBy?.start : undefined;
  return text.slice(Math.min(fetchStart ?? start, start), end).slice(0, 120);
}

async function judge(script: Script, invocation: Invocation, { analysis, probe, risks }: Inquiry): Promise<Finding[]> {
  const inner = analyse(script.text, { cwd: script.cwd, home: analysis.home }, new ScriptBudget(probe));
  const definite = definiteOf(risks(inner), { analysis: inner, probe, risks });
  if (definite.length === 0) return [];
  const findings = await addFacts(
    { ...inner, effects: definite.flatMap(({ effect }) => effect ?? []) },
    definite,
    risks,
    async () => probe,
    false,
  );
  return findings.map((finding: FactFinding) => {
    const { rule: cause, verdict, reason, lost } = finding;
    const origin = printable(`${script.name} runs: ${quoted(script, finding)} (${cause}).`);
    const detail = [finding.detail, origin].filter(Boolean).join(" ");
    return findingFor(FACT_RULES.riskyScript, { verdict, reason, detail, invocation, cause, lost });
  });
}

/** One step of indirection: the scripts that a script runs are not read. */
export const lookUp: LookUp = async (findings, inquiry) => {
  const known = [...findings];
  for (const invocation of inquiry.analysis.invocations) {
    for (const script of scriptsOf(invocation, inquiry)) known.push(...(await judge(script, invocation, inquiry)));
  }
  return known;
};
