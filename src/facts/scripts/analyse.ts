import { LimitReached, MOST_CHARACTERS } from "../../base/limits.ts";
import { realDisk } from "../../base/os/disk.ts";
import { analyse } from "../../engine/analyse.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Context } from "../../model/context.ts";
import type { Subject } from "../../model/subject.ts";

const READ_YAML = ["task", "go-task"];

/** Analyses a line together with the scripts and recipes that it runs. */
export async function analyseWithFiles(subject: Subject, context: Context): Promise<Analysis> {
  const analysis = analyse(subject, { ...context, disk: realDisk });
  if (!analysis.invocations.some(({ program }) => READ_YAML.includes(program))) return analysis;
  const { load, YAMLException } = await import("js-yaml");
  function parseYaml(text: string): unknown {
    if (text.length > MOST_CHARACTERS) throw new LimitReached("1 MiB of YAML");
    try {
      return load(text, { json: true });
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      if (/\bmax[A-Z]/.test(error.reason)) throw new LimitReached("the YAML parser");
      // A file that does not parse runs nothing, since the tool refuses it too.
      return undefined;
    }
  }
  return analyse(subject, { ...context, disk: { ...realDisk, parseYaml } });
}
