import type { Program } from "../../model/program.ts";
import { applyPatch } from "./apply-patch.ts";
import { archivers } from "./archives.ts";
import { converters } from "./converters.ts";
import { copiers } from "./copy.ts";
import { duplicateFinders } from "./duplicates.ts";
import { editors } from "./editors.ts";
import { listers } from "./find.ts";
import { compilers } from "./output-name.ts";
import { pathTools } from "./path-tools.ts";
import { permissionTools } from "./permissions.ts";
import { removers } from "./rm.ts";
import { rsync } from "./rsync.ts";
import { shredders } from "./shred.ts";
import { windowsTools } from "./windows.ts";
import { writers } from "./writers.ts";

export const FILE_PROGRAMS: readonly Program[] = [
  ...removers,
  ...shredders,
  ...duplicateFinders,
  ...windowsTools,
  ...copiers,
  ...permissionTools,
  ...writers,
  ...converters,
  ...editors,
  ...archivers,
  ...listers,
  ...pathTools,
  compilers,
  rsync,
  applyPatch,
];
