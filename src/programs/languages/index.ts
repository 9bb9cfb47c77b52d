import type { Program } from "../../model/program.ts";
import { environments } from "./environments.ts";
import { frameworks } from "./frameworks.ts";
import { interpreters } from "./interpreters.ts";
import { nodePackageManagers } from "./node-packages.ts";
export const LANGUAGE_PROGRAMS: readonly Program[] = [
  ...interpreters,
  ...frameworks,
  ...nodePackageManagers,
  ...environments,
];
