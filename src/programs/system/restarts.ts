import type { Invocation } from "../../syntax/shell/invocation.ts";
import { textsOf } from "../../syntax/shell/word.ts";

const BETWEEN = ["sudo", "doas", "sleep"];
const MOST_BETWEEN = 4;

const wordsOf = ({ args }: Invocation) => textsOf(args).join(" ");

/** Whether the next command starts again what this one stops, as in `nginx -s stop && nginx`. */
export function isRestarted(stop: Invocation, line: readonly Invocation[]): boolean {
  const at = line.indexOf(stop) + 1;
  const next = line.slice(at, at + MOST_BETWEEN).find(({ program }) => !BETWEEN.includes(program));
  if (next?.program !== stop.program || next.machine !== stop.machine) return false;
  const started = wordsOf(stop)
    .replace(/ ?-s (?:stop|quit)/, "")
    .replace(/(?<=^| )stop(?= |$)/, "start");
  return started !== wordsOf(stop) && started.trim() === wordsOf(next);
}
