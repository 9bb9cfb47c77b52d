import { isInside, parentOf, seenFrom } from "../base/paths.ts";
import { cutToFit, printable } from "../base/text.ts";
import type { Finding } from "../model/finding.ts";
import type { Probe } from "./probe.ts";
import type { FactFinding } from "./rules.ts";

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
  /** It says all that the rule's own reason does. */
  readonly replacesReason?: boolean;
  /** The files and folders that it is about, as absolute paths. */
  readonly paths?: readonly string[];
}

export const MAX_REASON = 59;
const MAX_DETAIL = 240;
const MAX_NAME = 100;

export const grouped = (count: number) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export function amount({ names, isPartial }: Listed, noun: string, bound = "at least"): string {
  return `${isPartial ? `${bound} ` : ""}${grouped(names.length)} ${noun}${names.length === 1 ? "" : "s"}`;
}

export function size(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), 4);
  return power === 0 ? `${bytes} B` : `${Number((bytes / 1000 ** power).toFixed(1))} ${"kMGT"[power - 1]}B`;
}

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
export const lossOf = (listed: Listed, claim: string, more: Partial<Loss> = {}): Loss[] =>
  listed.names.length > 0 ? [{ claim, names: listed.names, ...more }] : [];

/** The lead, and as many names as fit in `width`. */
function sentence(lead: string, names: readonly string[], width: number) {
  let text = lead;
  let best = { text: cutToFit(`${lead}.`, width), rest: names };
  for (const [place, name] of names.entries()) {
    text += `${place === 0 ? ":" : ","} ${cutToFit(printable(name), MAX_NAME)}`;
    const ended = place === names.length - 1 ? `${text}.` : `${text}, ...`;
    if (text.length > width) break;
    if (ended.length <= width) best = { text: ended, rest: names.slice(place + 1) };
  }
  return best;
}

/** The first loss leads, and the detail holds what did not fit. */
export function describe(first: Loss, ...others: Loss[]): Pick<Finding, "reason" | "detail"> {
  const { text: reason, rest } = sentence(printable(first.claim), first.names, MAX_REASON);
  const more = { claim: rest.length < first.names.length ? "The rest" : "Namely", names: rest };
  const losses = rest.length > 0 ? [more, ...others] : others;
  const lines = losses.map(({ claim, names }) => sentence(printable(claim), names, MAX_DETAIL).text);
  return { reason, detail: lines.join(" ") || undefined };
}

/** Puts the losses in front of what the rule had to say. */
export function sharpen(finding: Finding, [first, ...others]: readonly Loss[]): FactFinding {
  if (!first) return finding;
  const { reason, detail } = describe(first, ...others);
  const lines = [detail, !first.replacesReason && finding.reason, finding.detail];
  return { ...finding, reason, detail: lines.filter(Boolean).join(" "), lost: first.paths };
}
