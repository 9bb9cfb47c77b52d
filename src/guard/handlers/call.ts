import { askHandler, type RawReply } from "@secondlook/protocol";
import { split } from "shlex";
import { expandHome } from "../../base/paths.ts";
import type { Caller } from "../../model/caller.ts";
import type { Line } from "../types.ts";
import { NESTED_VARIABLE } from "./nested.ts";

/** What to call a handler in messages and rule ids: its script, or else its program. */
export function nameOfHandler(command: string): string {
  const words = command.replace(/["']/g, "").split(/\s+/);
  const program = words.find((word) => /^[^-].*\.(?:[cm]?[jt]s|py|sh|rb|pl)$/.test(word)) ?? words[0] ?? "";
  return program.slice(program.lastIndexOf("/") + 1);
}

/** Plays the terminal for one handler. The reply is `need_transcript` only if the line has none yet. Rejects on a fault. */
export async function callCustomHandler(
  handler: string,
  { command, cwd, transcript }: Pick<Line, "command" | "cwd" | "transcript">,
  { env, places: { home } }: Pick<Caller, "env" | "places">,
  seconds: number,
): Promise<RawReply> {
  const argv = split(handler).map((word) => expandHome(word, home));
  const deadline = performance.now() + seconds * 1000;
  const send = (more: { transcript?: string }) =>
    askHandler(
      argv,
      { version: 1, command, cwd, tab: "", ...more },
      {
        timeout: Math.max(Math.floor((deadline - performance.now()) / 10) / 100, 0),
        env: { ...env, [NESTED_VARIABLE]: "1" },
        // Never the line's folder, whose owner could then supply the program or the modules that it loads.
        cwd: "/",
        ignoresSigchld: false,
      },
    );

  const first = await send({});
  if (first.verdict !== "need_transcript" || transcript === undefined) return first;
  const second = await send({ transcript });
  if (second.verdict === "need_transcript") throw new Error("it asked for the transcript twice");
  return second;
}
