import type { Request } from "@secondlook/protocol/handler";
import { realDisk } from "../../base/os/disk.ts";
import { isProgram } from "../../base/os/programs.ts";
import { expandHome, resolvePath } from "../../base/paths.ts";
import { analyse } from "../../engine/analyse.ts";
import type { Caller } from "../../model/caller.ts";
import { programNamed } from "../../programs/look-up.ts";
import type { Answer, LineJudge } from "../types.ts";
import { asData, goesToLocalShell, isOnlyData } from "./foreground.ts";
import { readNote } from "./notes.ts";
import { shellProgress } from "./shell-progress.ts";
import { findTabs, seatOf, type Tabs } from "./tabs.ts";

const HISTORY_REFERENCE = /![^\s=(]|^\^/;

/** If not, the line may be the rest of an earlier one, or have stray keys in front. */
function startsWithCommand({ command, cwd }: Request, { env, places }: Caller): boolean {
  const name = /^\s*([^\s;&|<>()]*)/.exec(command.slice(0, 256))?.[1] ?? "";
  if (name.includes("=")) return true;
  if (!name.includes("/")) return programNamed(name) !== undefined || isProgram(name, env);
  return realDisk.kindOf(resolvePath(expandHome(name, places.home ?? ""), cwd) ?? "") === "file";
}

/** Whether the line means the same whatever is on the screen. The guard itself asks for the screen if it flags one. */
async function standsAlone(request: Request, tabs: Tabs, isHere: boolean, caller: Caller): Promise<boolean> {
  const { command, cwd } = request;
  if (tabs.matching.some(({ pid }) => readNote(caller.places, pid)?.open.length)) return false;
  if (HISTORY_REFERENCE.test(command) || !startsWithCommand(request, caller)) return false;
  if (shellProgress(command).isOpen) return false;
  // An earlier line on the screen may have set a variable.
  if (isHere && !/\$[{A-Za-z_]/.test(command)) return true;
  const { whyNotReadOnly } = await import("../../policy/read-only/prove.ts");
  return !whyNotReadOnly(analyse(command, { cwd, home: caller.places.home }));
}

/** Answers one request in secure-terminal's protocol. */
export async function answerTerminal(request: Request, given: Caller, judge: LineJudge): Promise<Answer> {
  const { command, cwd, transcript } = request;
  const tabs = findTabs(cwd);
  const caller = { ...given, hasScrollback: tabs.isTerminal, seat: seatOf(tabs, cwd) };
  if (isOnlyData(tabs)) return judge(asData({ command, cwd, transcript }), caller);

  const isHere = cwd !== "" && goesToLocalShell(tabs);
  if (transcript !== undefined) {
    const { answerWithScreen } = await import("./with-screen.ts");
    return answerWithScreen({ command, cwd, transcript, tabs, isHere }, caller, judge);
  }
  if (tabs.isTerminal && !(await standsAlone(request, tabs, isHere, caller))) return { verdict: "need_transcript" };
  return judge({ command, cwd, runs: isHere ? "here" : undefined }, caller);
}
