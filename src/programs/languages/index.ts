import type { Program } from "../../model/program.ts";
import { buildTools } from "./build-tools.ts";
import { environments } from "./environments.ts";
import { frameworks } from "./frameworks.ts";
import { interpreters } from "./interpreters.ts";
import { nodePackageManagers } from "./node-packages.ts";

export const LANGUAGE_PROGRAMS: readonly Program[] = [
  ...interpreters,
  ...frameworks,
  ...buildTools,
  ...nodePackageManagers,
  ...environments,
];
