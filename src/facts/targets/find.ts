import { isDeepStrictEqual } from "node:util";
import type { Analysis } from "../../model/analysis.ts";
import type { JudgedTarget, Target, TargetPatterns } from "../../model/target.ts";
import { target } from "../../programs/targets/naming.ts";
import { useOf } from "../../programs/targets/use.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Probe } from "../probe.ts";
import { usesOf } from "./acts.ts";
import { SettingsFiles } from "./files.ts";
import { toolSettingsOf } from "./settings.ts";
import { standingOf } from "./standing.ts";

/** Nothing else is shown: it may hold a variable that we cannot read, a piece of a password or a control character. */
const PLAIN_NAME = /^\w[\w .,:/@+-]*(?: \([\w.-]+\))?$/;

export interface TargetSources {
  readonly analysis: Analysis;
  readonly probe: Probe;
  readonly patterns: TargetPatterns;
}

/** The name that the person typed leads. The prompt's follows if it differs, since ssh may have gone on from there. */
function machineOf(shown: string | undefined, address: string | undefined): Target | undefined {
  const found = target("machine", [address], [shown]);
  const isAnother = shown && address && !`${address}.`.startsWith(`${shown}.`);
  return found && isAnother ? { ...found, name: `${address} (${shown})` } : found;
}

/** Finds where the commands of one line go. */
export class TargetFinder {
  private readonly sources: TargetSources;
  readonly files: SettingsFiles;
  private readonly found = new Map<Invocation, Promise<JudgedTarget[]>>();

  constructor(sources: TargetSources) {
    this.sources = sources;
    this.files = new SettingsFiles(sources.probe);
  }

  /** What the program itself connects to, its main target first. */
  reachedBy(invocation: Invocation): Promise<JudgedTarget[]> {
    const found = this.found.get(invocation) ?? this.search(invocation);
    this.found.set(invocation, found);
    return found;
  }

  /** The machines, clusters and apps that a command runs in, from the inside out. */
  async around(invocation: Invocation): Promise<JudgedTarget[]> {
    const { parent, machine } = invocation;
    if (!parent) {
      const { machine: shown, address, label } = this.sources.analysis.login ?? {};
      const judged = (found: Target | undefined) => (found ? [this.judge(found, true)] : []);
      // The prompt of this machine is worth a word only if this is production.
      return [
        ...judged(machineOf(shown, address)).filter((each) => machine !== "local" || isProduction(each)),
        ...judged(target("machine", [label])).filter(isProduction),
      ];
    }
    const isGateway = machine !== "local" && useOf(parent)?.isGateway;
    return [...(isGateway ? await this.reachedBy(parent) : []), ...(await this.around(parent))];
  }

  judge(found: Target, isSure: boolean): JudgedTarget {
    const isCertain = isSure && !found.isHint && PLAIN_NAME.test(found.name);
    return { ...found, standing: standingOf(found, this.sources.patterns), isCertain };
  }

  /** A guess also trusts the tool's files where a variable that we cannot see might override them. */
  async lookUp(invocation: Invocation, isGuessing: boolean): Promise<JudgedTarget[]> {
    const uses = usesOf(invocation).filter(({ reaches }) => reaches);
    if (uses.length === 0) return [];
    const settings = await toolSettingsOf(invocation, this.sources.analysis, this.files, isGuessing);
    const byReading = await Promise.all(uses.map(({ reaches, call, act }) => reaches?.(call, settings, act?.change)));
    return agreedOn(byReading.map((all = []) => all.flatMap((each) => (each ? this.judge(each, !isGuessing) : []))));
  }

  private async search(invocation: Invocation): Promise<JudgedTarget[]> {
    const sure = await this.lookUp(invocation, false);
    if (sure.some(isProduction)) return sure;
    const guessed = await this.lookUp(invocation, true);
    // Where only a guess may read the tool's files, they can still show that the line's own choice is overridden.
    const isDoubted = ({ name }: JudgedTarget) => guessed.some((each) => each.name === name && each.isHint);
    return [...sure.filter((each) => !isDoubted(each)), ...guessed.filter(isProduction)];
  }
}

export const isProduction = ({ standing }: JudgedTarget): boolean => standing === "production";

/** Where the readings of a command's unknown options lead to different targets, only production counts. */
function agreedOn([usual = [], ...others]: readonly JudgedTarget[][]): JudgedTarget[] {
  if (others.every((other) => isDeepStrictEqual(other, usual))) return usual;
  const guessed = others.flat().map((each) => ({ ...each, isCertain: false }));
  return [...usual, ...guessed].filter(isProduction);
}

/** Every target of a line, guessed ones too, whether or not the line changes it. */
export async function targetsOf(sources: TargetSources): Promise<JudgedTarget[]> {
  const finder = new TargetFinder(sources);
  const found = new Map<string, JudgedTarget>();
  for (const invocation of sources.analysis.invocations) {
    if (sources.probe.isOutOfTime()) break;
    const [guessed, sure] = [await finder.lookUp(invocation, true), await finder.lookUp(invocation, false)];
    for (const each of [...sure, ...(await finder.around(invocation)), ...guessed]) {
      const key = `${each.kind} ${each.name}`;
      if (!found.get(key)?.isCertain) found.set(key, each);
    }
  }
  return [...found.values()];
}
