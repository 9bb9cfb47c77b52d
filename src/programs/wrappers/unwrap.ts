import { byProgram } from "../../base/names.ts";
import type { Unwrapper } from "../../syntax/shell/launch.ts";
import { git } from "../git/launches.ts";
import { containers } from "../platforms/container-launches.ts";
import { elsewhere } from "./elsewhere.ts";
import { perItem } from "./items.ts";
import { underOtherName } from "./other-names.ts";
import { prefixes } from "./prefixes.ts";
import { privileges } from "./privileges.ts";
import { projectScripts } from "./project-scripts.ts";
import { inSettings } from "./settings.ts";

export const unwrapperOf = byProgram<Unwrapper>(
  prefixes,
  privileges,
  elsewhere,
  containers,
  perItem,
  projectScripts,
  () => ({ git }),
);

/** Stage 3: what a wrapper starts. Shells and interpreters are in effects/code.ts, as their code may come from anywhere. */
export const unwrap: Unwrapper = (invocation, known) => [
  ...inSettings(invocation, known),
  ...underOtherName(invocation, known),
  ...(unwrapperOf(invocation.program.replace(/^(python|php)[\d.]+$/, "$1"))?.(invocation, known) ?? []),
];
