import type { Profile } from "../model/caller.ts";

/** Each refuses all that the one before it does. */
export const PROFILES: readonly Profile[] = ["default", "strict", "read-only"];

export const isLooser = (a: Profile, b: Profile): boolean => PROFILES.indexOf(a) < PROFILES.indexOf(b);
