import { existsFrom } from "../base/disk.ts";
import { hasHole } from "../base/markers.ts";
import { homeOf, normalise } from "../base/paths.ts";
import { mayBeSecret } from "../base/secrets/settings.ts";
import { type Analysis, scriptOf } from "../model/analysis.ts";
import { Collector } from "../model/collector.ts";
import type { Context } from "../model/context.ts";
import type { Effect } from "../model/effect.ts";
import { isVital } from "../model/known-paths.ts";
import { applyOperation } from "../model/operations.ts";
import { surroundings } from "../model/placing.ts";
import type { Shown } from "../model/shown.ts";
import type { Subject } from "../model/subject.ts";
import { readBareLine } from "../syntax/readers/read.ts";
import type { Knowledge } from "../syntax/shell/frame.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import { type Start, walkLine } from "../syntax/shell/walk.ts";
import type { Word } from "../syntax/shell/word.ts";
import { applyActions } from "./actions.ts";
import { deriveEffects } from "./derive.ts";
import { outputOf } from "./output.ts";
import { shownByLine, shownByTool } from "./shown.ts";
import { skim } from "./skim.ts";

const endsInBackslash = (line: string) => line.endsWith("\\") && !line.endsWith("\\\\");

function startOf({ runs, login, definitions, functions, foreground }: Context, cwd: string | undefined): Start {
  const machine = runs === "elsewhere" ? "remote" : "local";
  return { cwd, machine, elevated: login?.user === "root", definitions, functions, foreground };
}

/** What the walk may know of the context. The files that it reads are noted in `sources`. */
function outsideOf(
  { disk, cwd, variables = {} }: Context,
  sources: Map<string, string>,
): Pick<Knowledge, "disk" | "inherited"> {
  function inherited(name: string): string | undefined {
    const value = Object.hasOwn(variables, name) ? variables[name] : undefined;
    return value === undefined || mayBeSecret(name, value, existsFrom(cwd, disk)) || hasHole(value) ? undefined : value;
  }
  function read(path: string): string | undefined {
    const text = sources.get(path) ?? disk?.read(path);
    if (text !== undefined) sources.set(path, text);
    return text;
  }
  return { inherited, disk: disk && { ...disk, read } };
}

const isOptional = (part: Invocation | Effect) => scriptOf(part)?.reach === "optional";

/** Works out all that a subject would run and change. A string is a line. */
export function analyse(subject: Subject | string, context: Context): Analysis {
  const { command, operations } = typeof subject === "string" ? ({ command: subject } as Subject) : subject;
  const line = operations ? "" : command;
  const ownHome = context.home && context.home !== "/" ? normalise(context.home) : homeOf();
  const home = context.runs === "elsewhere" ? homeOf(context.login?.user) : (context.login?.home ?? ownHome);
  const cwd = context.cwd.startsWith("/") ? normalise(context.cwd) : undefined;
  const sources = new Map<string, string>();
  const start = startOf(context, cwd);
  const around = { ...surroundings(cwd, home, outsideOf(context, sources)), machine: start.machine };
  const invocations: Invocation[] = [];
  const effects: Effect[] = [];
  const printers = new Map<Invocation, readonly Word[]>();
  let shown: Shown[] = [];
  const collector = (invocation: Invocation) => new Collector(invocation, around, effects);

  const continues = endsInBackslash(line);
  const { errors, limit, endsIn } = walkLine(continues ? line.slice(0, -1) : line, start, around, {
    invoked(invocation) {
      invocations.push(invocation);
      return deriveEffects(collector(invocation));
    },
    outputOf(invocation) {
      const output = outputOf(invocation, around);
      if (output?.files) printers.set(invocation, output.files);
      return output;
    },
    printed(output) {
      if (!context.isReadByModel) return;
      shown = operations ? shownByTool(operations, invocations, around) : shownByLine(output, printers, around);
    },
    skim,
    multiplied: (invocation) => effects.push({ kind: "shape", shape: "fork-bomb", invocation }),
    readAsOtherLanguage(invocation) {
      for (const operation of operations ?? []) applyOperation(operation, collector(invocation));
      if (operations) invocations.push(invocation);
      // The line may be going to a database client or an interpreter instead of a shell.
      return applyActions(readBareLine(line), collector(invocation));
    },
  });

  const last = invocations.findLast(({ script }) => !script);
  // Behind `;` or `&&`, the next line adds nothing to the last command.
  const isOpen =
    (continues && !/[;&]$/.test(line.slice(0, -1).trimEnd())) ||
    errors.some((error) => /^(?:unterminated|expected command after '\|)/.test(error));
  if (last && isOpen) effects.push({ kind: "shape", shape: "unfinished", invocation: last });
  return {
    ...context,
    line,
    operations,
    invocations: invocations.filter((invocation) => !isOptional(invocation)),
    effects: effects.filter((effect) => !isOptional(effect) || ("target" in effect && isVital(effect.target))),
    optional: invocations.filter(isOptional),
    sources,
    shown,
    endsIn,
    errors,
    limit,
  };
}
