// What `install`, `doctor` and `uninstall` say about copies and checkpoints.

import { counted, size } from "../../base/amounts.ts";
import type { Places } from "../../base/os/places.ts";
import type { Policy } from "../../policy/policy.ts";
import { bytesIn } from "../checkpoints/expire.ts";
import { mirrorsOf } from "../checkpoints/mirror.ts";
import { Usage } from "./dropping/crowding.ts";
import { DAYS_KEPT } from "./limits.ts";
import { isSound } from "./store/contents.ts";
import { partFolder, storeOf } from "./store/layout.ts";
import { type Copy, entriesOf, readCopies } from "./store/records.ts";

type Choices = Pick<Policy, "undo" | "checkpoints">;

function copiesIn(store: string | undefined): string | undefined {
  const copies = store ? readCopies(store).filter((copy) => entriesOf(copy).length > 0) : [];
  const usage = new Usage(0);
  for (const copy of copies) usage.add(copy);
  return copies.length > 0 ? `${counted(copies.length, "copy", "copies")} (${size(usage.bytes)})` : undefined;
}

function checkpointsIn(store: string | undefined): string | undefined {
  const sizes = store ? mirrorsOf(store).map(({ mirror }) => bytesIn(mirror)) : [];
  const bytes = sizes.reduce((sum, each) => sum + each, 0);
  return sizes.length > 0 ? `${counted(sizes.length, "checkpoint")} (${size(bytes)})` : undefined;
}

export function copiesNotice({ undo, checkpoints }: Choices): string {
  if (!undo) return "No copies of your files are kept, as the policy says undo = false.";
  const copies = `Copies of files that a line deletes or overwrites are kept for ${DAYS_KEPT} days in ~/.local/state/secondlook: "secondlook undo" puts them back.`;
  const mirrors = `Before a script or an unknown program runs, the project's edited, untracked and ignored files are copied there too, until git has them or a day passes unused. Secrets never are. "checkpoints = false" in the policy turns this off.`;
  return checkpoints ? `${copies}\n${mirrors}` : copies;
}

export function describeStore(places: Places, { undo, checkpoints }: Choices): string[] {
  const store = storeOf(places);
  const held = (what: string | undefined) => (what ? `${what} in ${store}` : undefined);
  return [
    `Undo is ${undo ? "on" : "off"}: ${held(copiesIn(store)) ?? "no copies"}.`,
    `Checkpoints are ${undo && checkpoints ? "on" : "off"}: ${held(checkpointsIn(store)) ?? "none so far"}.`,
  ];
}

/** Reads every content. */
export function damagedCopies(places: Places): Copy[] {
  const store = storeOf(places);
  const hasBadContent = ({ id, parts }: Copy) =>
    parts.some(({ vault, entries }) =>
      entries.some((each) => each.kind === "file" && !isSound(partFolder(vault, id), each.hash)),
    );
  return store ? readCopies(store).filter((copy) => copy.isDamaged || hasBadContent(copy)) : [];
}

export function removalHint(places: Places): string | undefined {
  const store = storeOf(places);
  const held = [copiesIn(store), checkpointsIn(store)].filter(Boolean).join(" and ");
  return held
    ? `Left ${held} in ${store}. They expire only while a hook runs: "secondlook undo --purge" deletes them.`
    : undefined;
}
