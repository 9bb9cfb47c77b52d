import type { Program } from "../../model/program.ts";
import { awk } from "./awk.ts";
import { encryptionTools } from "./encryption.ts";
import { filters } from "./filters.ts";
import { sed } from "./sed.ts";

export const TEXT_PROGRAMS: readonly Program[] = [...filters, sed, awk, ...encryptionTools];
