import type { AgentName } from "../names.ts";
import type { Adapter, FinalAnswer } from "../types.ts";
import { type Dialect, dialectOf } from "./dialects.ts";
import { type Payload, parseObject } from "./payload.ts";
import { denial, question } from "./reasons.ts";

function replyIn(dialect: Dialect, answer: FinalAnswer): object | undefined {
  if (answer.verdict === "allow") return dialect.pass(answer.message);
  return answer.verdict === "ask" && dialect.ask ? dialect.ask(question(answer)) : dialect.deny(denial(answer));
}

export function agentAdapter(host: AgentName): Adapter {
  let payload: Payload = {};
  return {
    read(input) {
      payload = parseObject(input, "the input");
      return dialectOf(host, payload).line(payload);
    },
    write(answer) {
      const reply = replyIn(dialectOf(host, payload), answer);
      const note = answer.verdict === "allow" ? answer.message : undefined;
      return { stdout: reply ? `${JSON.stringify(reply)}\n` : "", stderr: note && `${note}\n` };
    },
  };
}
