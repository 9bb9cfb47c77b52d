import type { Delete, Effect, Permissions } from "../../model/effect.ts";
import { isLocal } from "../inquiry.ts";

const hasKnownPath = ({ invocation, target }: Delete | Permissions) =>
  isLocal(invocation) && target.word.kind !== "unknown" && target.path !== undefined;

/** It takes a folder with all that is in it, or every file in one, at a path that the line shows. */
export const deletesFolder = (effect: Effect): effect is Delete =>
  effect.kind === "delete" &&
  (effect.extent === "named" || effect.extent === "matches-all") &&
  (effect.recursive || effect.target.contents) &&
  hasKnownPath(effect);

export const changesFolder = (effect: Effect): effect is Permissions =>
  effect.kind === "permissions" && effect.recursive && hasKnownPath(effect);
