import type { Places } from "../../base/os/places.ts";
import type { AgentName } from "../names.ts";
import type { Adapter, FinalAnswer } from "../types.ts";
import { lineOf } from "./calls.ts";
import { type Dialect, dialectOf } from "./dialects.ts";
import { type Payload, parseObject } from "./payload.ts";
import { denial, question } from "./reasons.ts";

function replyIn(dialect: Dialect, answer: FinalAnswer): object | undefined {
  if (answer.verdict === "allow") return dialect.pass(answer.message);
  return answer.verdict === "ask" && dialect.ask ? dialect.ask(question(answer)) : dialect.deny(denial(answer));
}

export function agentAdapter(host: AgentName, places: Places): Adapter {
  let payload: Payload = {};
  return {
    read(input) {
      payload = parseObject(input, "the input");
      const { call, tools, locate } = dialectOf(host, payload);
      const made = call(payload);
      const line = made && lineOf(made, tools, places.home);
      // Codex can patch files on another machine, of which this one's disk tells nothing.
      if (line && payload.tool_target_is_remote === true) return { ...line, runs: undefined };
      return line && !line.operations && locate ? locate(line, payload, places) : line;
    },
    write(answer) {
      const dialect = dialectOf(host, payload);
      const { verdict, analysis, message } = answer;
      if (verdict === "allow" && analysis && !analysis.operations) dialect.follow?.(analysis, payload, places);
      const reply = replyIn(dialect, answer);
      const note = verdict === "allow" ? message : undefined;
      return { stdout: reply ? `${JSON.stringify(reply)}\n` : "", stderr: note && `${note}\n` };
    },
  };
}
