import type { Program } from "../../model/program.ts";
import { awk } from "./awk.ts";
import { encryptionTools } from "./encryption.ts";
import { filters } from "./filters.ts";
import { greps } from "./grep.ts";
import { jsonFilters } from "./jq.ts";
import { sed } from "./sed.ts";

export const TEXT_PROGRAMS: readonly Program[] = [...filters, ...greps, ...jsonFilters, sed, awk, ...encryptionTools];
