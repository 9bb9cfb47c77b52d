// One request from an agent, before a call or after it, and the reply in that agent's dialect.
import { describeError, failureReply } from "@secondlook/protocol/failure";
import type { Output } from "@secondlook/protocol/stdio";
import { AGENT_INDEX, type AgentName, loadAgent } from "../../agents/index.ts";
import type { ToolCall } from "../../agents/shared/agent.ts";
import { type Payload, parseObject } from "../../agents/shared/payload.ts";
import { lookAgain } from "../../guard/look-again.ts";
import type { Line } from "../../guard/types.ts";
import type { Caller, Deployment } from "../../model/caller.ts";
import type { Answer, LineJudge } from "../types.ts";
import { lineOf, seatOf } from "./calls.ts";
import { notesForModel } from "./held-notes.ts";
import { denial, question, signed } from "./reasons.ts";

interface Reply {
  readonly body: object | undefined;
  /** What is said of a call that is let through. */
  readonly note?: string | undefined;
}

export const printed = ({ body, note }: Reply): Output => ({
  stdout: body ? `${JSON.stringify(body)}\n` : "",
  stderr: note && `${note}\n`,
});

/** Tells an event after a call from the mere text, for a payload that was cut short. Quotes in a string are escaped. */
const AFTER_A_CALL = /"(?:hook_event_name|event_type)":\s*"(?:[Pp]ost|After)|"(?:tool_result|toolResult|error)"/;

export async function agentExchange(
  host: AgentName,
  handler: string,
  caller: Caller & { readonly deployment: Deployment },
  judge: LineJudge,
) {
  const { places } = caller;
  let agent = await loadAgent(host);
  let payload: Payload = {};
  let isAfter = false;
  let line: Line | undefined;

  const event = () => agent.events.find(({ name }) => name === agent.dialect.event(payload));
  const forModel = (notes: (string | undefined)[], canCarry = event()?.reachesModel ?? false) =>
    signed(notesForModel(notes, canCarry, agent.dialect.session(payload), places));

  function replyTo(answer: Answer): Reply {
    const { dialect } = agent;
    const { verdict, message, noteOnCopy, noteOnEarlier } = answer;
    if (verdict === "allow") {
      const notes = { forPerson: signed(message), forModel: forModel([noteOnEarlier, noteOnCopy]) };
      return { body: dialect.pass(notes, payload), note: message };
    }
    const asking = verdict === "ask" ? dialect.ask(question(answer), payload) : undefined;
    // Only the person reads a question.
    if (asking) forModel([noteOnEarlier], false);
    else if (dialect.stopsOnDenial) forModel([`An earlier call was not run. ${denial(answer)}`], false);
    return { body: asking ?? dialect.deny(denial(answer), payload) };
  }

  async function beforeCall(call: ToolCall, seated: Caller): Promise<Reply> {
    line = await lineOf(call, agent, places.home);
    if (!line) return { body: agent.dialect.pass({}, payload) };
    const isShellLine = !line.operations && !call.mcp;
    const { realFolder } = isShellLine ? agent.dialect : {};
    const shell = realFolder === "after-last-cd" ? await import("./openhands-folder.ts") : undefined;
    if (shell) line = shell.inOpenHandsFolder(line, payload, places);
    if (realFolder === "in-transcript") line = (await import("./codex-folder.ts")).inCodexFolder(line, payload);
    // Codex can patch files on another machine, of which this one's disk tells nothing.
    if (payload.tool_target_is_remote === true) line = { ...line, runs: undefined };
    const answer = await judge(line, seated);
    if (answer.verdict === "allow" && answer.analysis) shell?.followOpenHands(answer.analysis, payload, places);
    // No event follows a call that was denied.
    if (answer.verdict === "ask" && !agent.dialect.ask("", payload)) await lookAgain(seated, "cancelled");
    return replyTo(answer);
  }

  async function afterCall(seated: Caller): Promise<Reply> {
    const note = await lookAgain(seated);
    return { body: agent.dialect.pass({ forPerson: signed(note), forModel: forModel([note]) }, payload) };
  }

  return {
    async answer(input: string): Promise<Reply> {
      isAfter = AFTER_A_CALL.test(input);
      payload = parseObject(input, "the input");
      const guest = agent.dialect.guest?.(payload);
      if (guest && guest in AGENT_INDEX) agent = await loadAgent(guest as AgentName);
      isAfter = event() ? event()?.when === "after" : /^(?:post|after)/i.test(agent.dialect.event(payload));
      const call = agent.dialect.call(payload);
      const seated = { ...caller, seat: seatOf(call, agent.dialect.session(payload) ?? `${host} ${call?.cwd}`) };
      if (isAfter) return afterCall(seated);
      return call ? beforeCall(call, seated) : { body: agent.dialect.pass({}, payload) };
    },
    /** Once a call has run there is nothing left to deny, whatever the fail mode. */
    fail(error: unknown): Reply {
      if (isAfter) return { body: agent.dialect.pass({}, payload) };
      return replyTo(failureReply(handler, describeError(error, line), caller.deployment.onError()));
    },
  };
}
