// What `install`, `doctor` and `uninstall` say about copies.

import { counted, size } from "../../base/amounts.ts";
import type { Places } from "../../base/os/places.ts";
import type { Policy } from "../../policy/policy.ts";
import { Usage } from "./dropping/crowding.ts";
import { DAYS_KEPT } from "./limits.ts";
import { storeOf } from "./store/layout.ts";
import { copiesToList } from "./store/records.ts";

function holdings(places: Places): string | undefined {
  const store = storeOf(places);
  const copies = store ? copiesToList(store) : [];
  const usage = new Usage(0);
  for (const copy of copies) usage.add(copy);
  return copies.length > 0
    ? `${counted(copies.length, "copy", "copies")} (${size(usage.bytes)}) in ${store}`
    : undefined;
}

export const copiesNotice = ({ undo }: Pick<Policy, "undo">): string =>
  undo
    ? `Copies of files that a line deletes or overwrites are kept for ${DAYS_KEPT} days: "secondlook undo" puts them back.`
    : "No copies of deleted files are kept, as the policy says undo = false.";

export const describeStore = (places: Places, { undo }: Pick<Policy, "undo">): string =>
  `Undo is ${undo ? "on" : "off"}: ${holdings(places) ?? "no copies"}.`;

export function removalHint(places: Places): string | undefined {
  const held = holdings(places);
  return held && `Left ${held}. Copies expire only while a hook runs: "secondlook undo --purge" deletes them.`;
}
