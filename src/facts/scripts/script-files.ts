import { from } from "../../base/paths.ts";
import { codeSources } from "../../engine/code.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Probe } from "../probe.ts";
import type { Script } from "./judge.ts";

const SHELL_SHEBANG = /^#!.*\b(?:ba|da|a|z|k)?sh\b/;

/** A shell runs an executable text file with no `#!` line itself. */
const isShellScript = (start: Buffer) =>
  !start.includes(0) && (start.toString("latin1", 0, 2) !== "#!" || SHELL_SHEBANG.test(start.toString()));

/** The shell script that `sh FILE`, `source FILE`, `sh < FILE` or `./FILE` runs, up to `limit` bytes. */
export function scriptFiles(probe: Probe, invocation: Invocation, cwd: string, limit: number): Script[] {
  return codeSources(invocation).flatMap((source) => {
    const word = source.from === "stdin" ? invocation.stdin?.files?.[0] : source.word;
    if (source.from === "argument" || word?.kind !== "literal") return [];
    const path = from(cwd, word.text);
    const start = source.language === "shell" || word === invocation.name ? probe.read(path, 128) : undefined;
    if (!start || (source.language !== "shell" && !isShellScript(start))) return [];
    const bytes = probe.read(path, limit);
    // Half a line could name another path.
    const whole = bytes?.length === limit ? bytes.subarray(0, bytes.lastIndexOf("\n") + 1) : bytes;
    const text = whole?.toString().trimStart().replaceAll("\r\n", "\n") ?? "";
    return [{ name: word.text, text, cwd }];
  });
}
