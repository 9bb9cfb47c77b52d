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
  function parseYaml(text: string): unknown {
    try {
      return load(text);
    } catch {
      // The tool will refuse the file too.
      return undefined;
    }
  }
  return analyse(subject, { ...context, disk: { ...realDisk, parseYaml } });
}
