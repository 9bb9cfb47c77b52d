import { counted, grouped } from "../../base/amounts.ts";
import { seenFrom } from "../../base/paths.ts";
import { oneLine } from "../../base/text.ts";
import { SECRET } from "./limits.ts";
import type { Prospect } from "./plan.ts";

const MOST_NAMED = 5;

/** `a.md, data/b.csv and 3 more`, as seen from a folder. */
export function namedFrom(folder: string, files: readonly { path: string }[]): string {
  const paths = files.map(({ path }) => (folder ? seenFrom(folder, path) : path)).sort();
  const more = paths.length > MOST_NAMED ? ` and ${grouped(paths.length - MOST_NAMED)} more` : "";
  return paths.slice(0, MOST_NAMED).map(oneLine).join(", ") + more;
}

/** What became of one line's copy. */
export interface CopyResult {
  readonly prospects: readonly Prospect[];
  /** How many files and links it holds. */
  readonly files: number;
  /** Undefined if there is no copy, as in a preview. */
  readonly id?: string;
}

/** The note about a copy. Unless something is missing from it, the note fits the terminal's status bar. */
export function describeResult({ prospects, files, id }: CopyResult, isPreview: boolean): string | undefined {
  const hasSecrets = prospects.some(({ secrets }) => secrets.length > 0);
  const obstacle = prospects.find((each) => each.obstacle)?.obstacle ?? (hasSecrets && SECRET);
  if (files === 0) return obstacle ? `No copy ${isPreview ? "would be" : "was"} kept: ${obstacle}.` : undefined;

  const amount = `${obstacle ? "only " : ""}${counted(files, "file")}`;
  const kept = isPreview ? `Would keep a copy of ${amount}` : `Kept a copy of ${amount} (secondlook undo ${id})`;
  return obstacle ? `${kept}. The rest has none: ${obstacle}.` : `${kept}.`;
}
