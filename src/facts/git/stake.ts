import type { AtStake } from "../../model/finding.ts";
import type { Work } from "../../model/work.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { amount, type Loss, lossOf, shownFrom } from "../loss.ts";
import type { ProbeAnswer } from "../unknown.ts";
import type { Site } from "./site.ts";

/** What a look-up found of one kind of work. */
export interface Stake {
  /** None if nothing would be lost. */
  readonly losses: readonly Loss[];
  /** The files to keep a copy of. */
  readonly files?: AtStake;
  /** Every file and folder that goes, also those that can be made again. */
  readonly taken?: readonly string[];
  /** Some of the files hold secrets or state, of which no copy is kept. */
  readonly hasSecrets?: boolean;
  /** The arguments of the git commands that bring lost commits back. */
  readonly recovery?: readonly string[];
  /** It is one stash, one tag, or the edits of files that the line names, and all of it can be had back. */
  readonly isSmall?: boolean;
}

/** One kind of work, and how its look-up went. */
export type Looked = ProbeAnswer<Stake> & { readonly work: Work };

export const NOTHING: Stake = { losses: [] };

/** For a look-up that gives up on a word whose value the line does not show, or an earlier command changes. */
export const NOT_SHOWN = { why: "the line does not show what it takes" };

export function notShown({ probe }: Site): Stake {
  probe.giveUp(NOT_SHOWN);
  return NOTHING;
}

/** The line shows it, and git could not take it for an option. */
export const isPlain = ({ kind, text }: Word): boolean => kind === "literal" && !text.startsWith("-");

export const areShown = (words: readonly Word[]): boolean => words.every(({ kind }) => kind !== "unknown");

export function lossOfFiles(
  site: Site,
  verb: string,
  noun: string,
  names: readonly string[],
  isPartial: boolean,
): Loss[] {
  const files = shownFrom(site.probe, site.cwd, { names, isPartial });
  return lossOf(files, `${verb} ${amount(files, noun)}`);
}
