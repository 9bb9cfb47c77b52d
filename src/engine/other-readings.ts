import { Collector } from "../model/collector.ts";
import type { Effect } from "../model/effect.ts";
import type { Surroundings } from "../model/placing.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Launch } from "../syntax/shell/launch.ts";
import { textsOf } from "../syntax/shell/word.ts";

type Derive = (does: Collector) => Launch[];

/** A copy over a file is one effect, whichever operands a reading takes for its sources. */
const SAME_EFFECT_ANYWAY = ["transfer", "mirror", "source"];

const effectKey = ({ invocation, script, ...effect }: Effect): string =>
  JSON.stringify(effect, (key, part) => (SAME_EFFECT_ANYWAY.includes(key) ? undefined : (part?.marked ?? part)));

const launchKey = (launch: Launch): string =>
  JSON.stringify([launch.cwd?.marked, "words" in launch ? textsOf(launch.words) : launch.script]);

/** A filter that lets each key through once. */
function firstOfEach<Item>(keyOf: (item: Item) => string, earlier: readonly Item[]): (item: Item) => boolean {
  const seen = new Set(earlier.map(keyOf));
  return (item) => seen.size < seen.add(keyOf(item)).size;
}

/** A reading may be wrong, so what it notes about files must not last for the rest of the line. */
function withOwnNotes(around: Surroundings): Surroundings {
  const { files, moved, made, links, absent, cloned, budget } = around;
  budget.spendText(files.size + moved.size + made.size + links.size + absent.size + cloned.size);
  return {
    ...around,
    files: new Map(files),
    moved: new Map(moved),
    made: new Map(made),
    links: new Map(links),
    absent: new Set(absent),
    cloned: new Set(cloned),
  };
}

/** What `derive` finds in a command, together with whatever more it finds in the command's other readings. */
export function inEveryReading(readings: readonly Invocation[], derive: Derive, does: Collector): Launch[] {
  if (readings.length === 0) return derive(does);
  const { invocation, effects, around } = does;
  const others = readings.map((reading) => new Collector(reading, withOwnNotes(around), []));
  const start = effects.length;
  const launches = derive(does);
  const isNewEffect = firstOfEach(effectKey, effects.slice(start));
  const isNewLaunch = firstOfEach(launchKey, launches);
  for (const other of others) {
    const started = derive(other).filter(isNewLaunch);
    for (const launch of started) launches.push({ ...launch, shell: undefined, isAside: true });
    for (const effect of other.effects.filter(isNewEffect)) effects.push({ ...effect, invocation });
  }
  return launches;
}
