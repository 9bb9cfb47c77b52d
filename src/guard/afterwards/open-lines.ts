// A line is open from its verdict until it is known to have ended. All that the second look needs is in one small file.

import { mkdirSync, rmSync } from "node:fs";
import type { Caller } from "../../model/caller.ts";
import type { Run } from "../checkpoints/runs.ts";
import { DAY } from "../copies/limits.ts";
import { openFolder } from "../copies/store/layout.ts";
import { type Occurrence, sweepNoLaterThan } from "../copies/store/records.ts";
import { prepareVault } from "../copies/store/vaults.ts";
import { PRIVATE_FOLDER, readJson, replaceJson } from "../state/files.ts";

/** Whoever looks at a line. */
export type Looker = Pick<Caller, "places" | "env">;

/** What is meant to be gone, as it was before the line. */
export interface Doomed {
  readonly files: readonly { readonly path: string; readonly stamp?: string | undefined }[];
  /** Those of their contents that are kept already, perhaps under another name. */
  readonly hashes: readonly string[];
}

export interface OpenLine extends Occurrence, Pick<Caller, "audience">, Pick<Run, "makers" | "typed"> {
  readonly seat: string;
  readonly call?: string | undefined;
  readonly shell?: number | undefined;
  readonly isBackground?: boolean | undefined;
  /** Tells the same line when it comes again. */
  readonly fingerprint: string;
  /** The processes that it starts get higher numbers. */
  readonly newestPid: number;
  /** The mirrors in which it has pinned a snapshot, and the folders that they are of. */
  readonly mirrors: readonly string[];
  readonly roots: readonly string[];
  /** It may do more than was foreseen, so what it takes is told. */
  readonly isOpaque: boolean;
  /** The paths that it names for deleting, moving or writing. Their loss is no news. */
  readonly meant: readonly string[];
  /** It is a build's own way to delete what it has made. */
  readonly isCleanUp: boolean;
  /** It got a question, and would show by a loss that it has run. An edit would not show that: it may be a person's. */
  readonly mayBeCancelled: boolean;
  /** What was said of its copy beforehand. */
  readonly noteOnCopy?: string | undefined;
  readonly doomed?: Doomed | undefined;

  /** When it was first looked at again. */
  readonly lookedAt?: number | undefined;
  /** Set once it has ended, but for these processes. */
  readonly jobs?: readonly number[] | undefined;
  /** The paths that an earlier look has seen change, and has not put in its copy. */
  readonly passedOver: readonly string[];
}

const pathOf = (store: string, { seat, audience, id }: OpenLine) =>
  `${openFolder(store)}/${seat}.${audience}.${id}.json`;

export function saveOpenLine(store: string, line: OpenLine): void {
  prepareVault(store);
  mkdirSync(openFolder(store), PRIVATE_FOLDER);
  sweepNoLaterThan(store, line.time + DAY);
  replaceJson(pathOf(store, line), line);
}

export const forgetOpenLine = (store: string, line: OpenLine): void => rmSync(pathOf(store, line), { force: true });

/** Newest first. A file that is damaged is removed: its copy then counts as one that nobody has looked after. */
export function readOpenLines(store: string, names: readonly string[]): OpenLine[] {
  const lines = names.flatMap((name) => {
    const path = `${openFolder(store)}/${name}`;
    const line = readJson<OpenLine>(path);
    if (line && Array.isArray(line.mirrors) && pathOf(store, line) === path) return line;
    rmSync(path, { force: true });
    return [];
  });
  return lines.sort((a, b) => b.time - a.time);
}
