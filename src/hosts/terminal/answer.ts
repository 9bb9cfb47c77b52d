import type { Request } from "@secondlook/protocol/handler";
import type { Line } from "../../guard/types.ts";
import type { Caller } from "../../model/caller.ts";
import type { Answer } from "../types.ts";
import { findTabs } from "./tabs.ts";

/** Answers one request in secure-terminal's protocol. */
export function answerTerminal(
  { command, cwd, transcript }: Request,
  caller: Caller,
  judge: (line: Line, caller: Caller) => Answer | Promise<Answer>,
): Answer | Promise<Answer> {
  return judge({ command, cwd, transcript }, { ...caller, hasScrollback: findTabs(cwd).isTerminal });
}
