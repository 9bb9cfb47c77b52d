import type { Probe } from "../probe.ts";

const MOST_BYTES_COMPARED = 2 ** 20;
// Some filesystems keep times no finer.
const TIME_STEP_MS = 2000;

/** Large files are not read: the same size and time must do. */
export function haveSameContent(probe: Probe, first: string, second: string): boolean {
  const [a, b] = [probe.stat(first), probe.stat(second)];
  if (!a?.isFile() || !b?.isFile() || a.size !== b.size) return false;
  if (a.size > MOST_BYTES_COMPARED) return Math.abs(a.mtimeMs - b.mtimeMs) < 1;
  const content = probe.read(first, a.size);
  return content !== undefined && probe.read(second, b.size)?.equals(content) === true;
}

export const isNewer = (probe: Probe, first: string, second: string): boolean =>
  (probe.stat(first)?.mtimeMs ?? 0) > (probe.stat(second)?.mtimeMs ?? 0) + TIME_STEP_MS;

/** Whether a file holds anything that overwriting it would lose. */
export function hasContent(probe: Probe, path: string): boolean {
  const stats = probe.stat(path);
  return stats?.isFile() === true && stats.size > 0;
}
