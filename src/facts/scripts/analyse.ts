import { attempt } from "../../base/attempt.ts";
import { realDisk } from "../../base/os/disk.ts";
import { analyse } from "../../engine/analyse.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Context } from "../../model/context.ts";
import type { Subject } from "../../model/subject.ts";
import { TASK_RUNNERS } from "../../programs/recipes/task.ts";

/** Analyses a line together with the scripts and recipes that it runs. */
export async function analyseWithFiles(subject: Subject, context: Context): Promise<Analysis> {
  const analysis = analyse(subject, { ...context, disk: realDisk });
  if (!analysis.invocations.some(({ program }) => TASK_RUNNERS.includes(program))) return analysis;
  const { load } = await import("js-yaml");
  // A file that does not parse runs nothing, since the tool refuses it too.
  const parseYaml = (text: string) => attempt(() => load(text));
  return analyse(subject, { ...context, disk: { ...realDisk, parseYaml } });
}
