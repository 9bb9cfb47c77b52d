import { UNREADABLE } from "../base/markers.ts";
import { expandHome } from "../base/paths.ts";
import type { Collector } from "../model/collector.ts";
import type { Action } from "../syntax/readers/action.ts";
import type { Launch } from "../syntax/shell/launch.ts";
import { isUntrusted } from "../syntax/shell/streams.ts";

/** Turns what a reader found into effects, and gives the commands that the code starts. */
export function applyActions(actions: readonly Action[], does: Collector): Launch[] {
  const { invocation, around } = does;
  const path = (text: string) => around.holes.word(expandHome(text, around.home), text.includes("*"));
  // Code that is fed a list of files and deletes a path that it computes deletes those.
  const { stdin } = invocation;
  const listed = (text: string) => (text === UNREADABLE && stdin?.listing ? around.holes.itemOf(stdin) : text);
  const setting = (cwd: string | undefined) => ({ takesStdin: true, cwd: cwd ? path(cwd) : undefined });
  const launches: Launch[] = [];
  for (const action of actions) {
    if (action.kind === "shell") launches.push({ ...setting(action.cwd), script: action.script });
    else if (action.kind === "exec")
      launches.push({ ...setting(action.cwd), words: action.argv.map((text) => path(text)) });
    else if (action.kind === "delete") does.delete(path(listed(action.path)), action.recursive);
    else if (action.kind === "write") does.write(path(action.path), action.append ? "append" : "replace");
    else if (action.kind === "send") does.send(path(action.path));
    else if (action.kind === "fork-bomb") does.add({ kind: "shape", invocation, shape: "fork-bomb" });
    else if (action.kind === "run") {
      const origin = action.origin === "input" ? invocation.stdin?.origin : action.origin;
      if (isUntrusted(origin)) does.add({ kind: "run", invocation, origin });
    } else {
      const object = action.object && around.holes.word(action.object).text;
      does.add({ kind: "data", invocation, loss: action.loss, object });
    }
  }
  return launches;
}
