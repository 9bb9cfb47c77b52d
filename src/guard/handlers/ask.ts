import type { RawReply } from "@secondlook/protocol";
import { deadlineFor } from "@secondlook/protocol/handler";
import { readSettings } from "@secondlook/protocol/settings";
import { cutAfter } from "../../base/text.ts";
import type { Caller } from "../../model/caller.ts";
import type { Finding } from "../../model/finding.ts";
import type { Occasion, Opinion } from "../types.ts";
import { callCustomHandler, nameOfHandler } from "./call.ts";

/** For a host with no deadline of its own. */
const USUAL_SECONDS = 10;
/** Of the time that is left. The rest is for copies and the log. */
const SHARE_OF_TIME = 0.85;
const LONGEST_MESSAGE = 1500;

const secondsForHandlers = ({ deployment }: Pick<Caller, "deployment">): number =>
  SHARE_OF_TIME * (deployment ? deadlineFor(deployment.timeout()) - process.uptime() : USUAL_SECONDS);

const ruleOf = (name: string) =>
  `handler.${name
    .toLowerCase()
    .replace(/\.\w+$/, "")
    .replace(/[^a-z\d]+/g, "-")}`;

const textOf = (value: unknown) => (typeof value === "string" && value.trim()) || undefined;

function opinionIn({ verdict, message, suggestion }: RawReply, name: string): Opinion {
  if (verdict === "need_transcript") return verdict;
  const said = cutAfter(textOf(message) ?? "", LONGEST_MESSAGE);
  if (verdict === "allow") return { findings: [], note: said };
  const reason = said || `The handler ${name} objects, and gives no reason.`;
  return { findings: [{ rule: ruleOf(name), verdict, reason, suggestion: textOf(suggestion), restsOn: "text" }] };
}

function opinionOnFault(error: Error, name: string, { deployment, places }: Caller): Opinion {
  const fault = `handler ${name} failed: ${error.message}`;
  if ((deployment?.onError() ?? readSettings(places).onError) === "allow") {
    return { findings: [], note: `Not checked, the ${fault}` };
  }
  const finding: Finding = { rule: ruleOf(name), verdict: "block", reason: `The ${fault}.`, restsOn: "text" };
  return { findings: [finding] };
}

/** What each of the policy's `[[handler]]` programs says. They run side by side. */
export function askHandlers({ line, caller, policy }: Occasion): Promise<Opinion>[] {
  // Waiting for the terminal's second call keeps passwords from them, and asks each only once.
  if (caller.hasScrollback && line.transcript === undefined) return [Promise.resolve("need_transcript")];
  const seconds = secondsForHandlers(caller);
  // Only the terminal will call again with a transcript.
  const asked = { ...line, transcript: line.transcript ?? (caller.audience === "terminal" ? undefined : "") };
  const ask = (handler: string) =>
    callCustomHandler(handler, asked, caller, seconds).then(
      (reply) => opinionIn(reply, nameOfHandler(handler)),
      (error) => opinionOnFault(error, nameOfHandler(handler), caller),
    );
  return policy.handlers.map(ask);
}
