import { counted } from "../base/amounts.ts";
import { isInside, parentOf, seenFrom } from "../base/paths.ts";
import { cutToFit, printable } from "../base/text.ts";
import type { Finding } from "../model/finding.ts";
import { LONGEST_REASON } from "../model/finding.ts";
import type { Probe } from "./probe.ts";

/** Files or commits that a look-up found. */
export interface Listed {
  readonly names: readonly string[];
  /** The look-up stopped early, so there may be more. */
  readonly isPartial: boolean;
}

/** One consequence, in words. */
export interface Loss {
  /** `Discards your edits to 3 files` */
  readonly claim: string;
  readonly names: readonly string[];
}

const LONGEST_DETAIL = 240;
const LONGEST_NAME = 100;

/** `3 files`, or `at least 2,000 files` */
export const amount = ({ names, isPartial }: Listed, noun: string): string =>
  `${isPartial ? "at least " : ""}${counted(names.length, noun)}`;

/** Files as someone in `cwd` would name them. */
export function shownFrom(probe: Probe, cwd: string, files: Listed, home?: string): Listed {
  const folder = probe.realPath(cwd) ?? cwd;
  const shown = (file: string) => {
    const [below, beside] = [seenFrom(folder, file), seenFrom(parentOf(folder), file)];
    if (below !== file) return below;
    if (home && isInside(file, home)) return `~/${seenFrom(home, file)}`;
    return beside === file ? file : `../${beside}`;
  };
  return { ...files, names: files.names.map(shown) };
}

/** A loss, if the look-up found anything. */
export const lossOf = (listed: Listed, claim: string): Loss[] =>
  listed.names.length > 0 ? [{ claim, names: listed.names }] : [];

/** The lead, and as many names as fit in `width`. */
function sentence(lead: string, names: readonly string[], width: number) {
  let text = lead;
  let best = { text: cutToFit(`${lead}.`, width), rest: names };
  for (const [place, name] of names.entries()) {
    text += `${place === 0 ? ":" : ","} ${cutToFit(printable(name), LONGEST_NAME)}`;
    const ended = place === names.length - 1 ? `${text}.` : `${text}, ...`;
    if (text.length > width) break;
    if (ended.length <= width) best = { text: ended, rest: names.slice(place + 1) };
  }
  return best;
}

export const namely = (names: readonly string[]): string => sentence("Namely", names, LONGEST_DETAIL).text;

/** Those of the sentences that there are, in a row. */
export const sentences = (...parts: (string | false | undefined)[]): string | undefined =>
  parts.filter(Boolean).join(" ") || undefined;

/** The first loss leads, and the detail holds what did not fit. */
export function describe(first: Loss, ...others: Loss[]): Pick<Finding, "reason" | "detail"> {
  const { text: reason, rest } = sentence(printable(first.claim), first.names, LONGEST_REASON);
  const more = { claim: rest.length < first.names.length ? "The rest" : "Namely", names: rest };
  const losses = rest.length > 0 ? [more, ...others] : others;
  const lines = losses.map(({ claim, names }) => sentence(printable(claim), names, LONGEST_DETAIL).text);
  return { reason, detail: lines.join(" ") || undefined };
}
