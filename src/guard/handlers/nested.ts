import type { Caller } from "../../model/caller.ts";

/** Set for every custom handler, since one may itself be secondlook, or call it. */
export const NESTED_VARIABLE = "SECONDLOOK_NESTED";

/** A nested guard only judges. The outer one calls the handlers, keeps the copies and the log, and spends the passes. */
export const isNested = ({ env }: Caller): boolean => env[NESTED_VARIABLE] === "1";
