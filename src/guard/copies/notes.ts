import { counted } from "../../base/amounts.ts";
import type { Prospect } from "./plan.ts";

/** What became of one line's copy. */
export interface CopyResult {
  readonly prospects: readonly Prospect[];
  /** How many files and links it holds. */
  readonly files: number;
  /** Undefined if there is no copy, as in a preview. */
  readonly id?: string;
  /** The terminal has just kept this copy for the same line, and said so. */
  readonly wasAnnounced?: boolean;
}

/** The note about a copy. Unless something is missing from it, the note fits the terminal's status bar. */
export function describeResult({ prospects, files, id }: CopyResult, isPreview: boolean): string | undefined {
  const hasSecrets = prospects.some(({ secrets }) => secrets.length > 0);
  const obstacle = prospects.find((each) => each.obstacle)?.obstacle ?? (hasSecrets && "secrets are never copied");
  if (files === 0) return obstacle ? `No copy ${isPreview ? "would be" : "was"} kept: ${obstacle}.` : undefined;

  const amount = `${obstacle ? "only " : ""}${counted(files, "file")}`;
  const kept = isPreview ? `Would keep a copy of ${amount}` : `Kept a copy of ${amount} (secondlook undo ${id})`;
  return obstacle ? `${kept}. The rest has none: ${obstacle}.` : `${kept}.`;
}
