import { statIfPresent } from "../../../base/os/files.ts";
import { findProgram } from "../../../base/os/programs.ts";
import { runProgram } from "../../../base/os/run-program.ts";
import { foldersUpFrom, parentOf } from "../../../base/paths.ts";

/** Root may be working in a user's store, as under `sudo -E`. What it writes there must not be beyond the user's reach. */
export function handOver(store: string, others: readonly string[] = []): void {
  if (process.getuid?.() !== 0) return;
  const above = [...foldersUpFrom(parentOf(store))].slice(0, 4).map((path) => ({ path, stats: statIfPresent(path) }));
  const at = above.findIndex(({ stats }) => stats && stats.uid !== 0);
  const { uid, gid } = above[at]?.stats ?? {};
  if (!uid) return;
  // The folders on the way to the store may be of root's making too.
  const top = above[Math.max(at - 1, 0)]?.path as string;
  const args = ["--recursive", "--no-dereference", "--from=0", `${uid}:${gid}`, "--", top, ...others];
  runProgram(findProgram("chown", {}) ?? "chown", args, { env: {}, timeout: 2000, maxBuffer: 2 ** 20 });
}
