import type { Program } from "../../model/program.ts";
import { builtins } from "./builtins.ts";
import { itemRunners } from "./items.ts";
import { prefixes } from "./prefixes.ts";
import { privileges } from "./privileges.ts";
import { shells } from "./shells.ts";

export const SHELL_PROGRAMS: readonly Program[] = [...builtins, ...shells, ...prefixes, ...privileges, ...itemRunners];
