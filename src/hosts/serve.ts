import { describeError, failureReply } from "@secondlook/protocol/failure";
import { deadlineFor, defineHandler, type Request } from "@secondlook/protocol/handler";
import { readSettings, type Settings } from "@secondlook/protocol/settings";
import { respond, writeAll } from "@secondlook/protocol/stdio";
import { findPlaces, type Places } from "../base/os/places.ts";
import type { Line } from "../guard/types.ts";
import type { Caller, Deployment } from "../model/caller.ts";
import { type HandlerFlags, readFlags } from "./flags.ts";
import { isShell, TERMINAL } from "./names.ts";
import { answerTerminal } from "./terminal/answer.ts";
import type { Judge } from "./types.ts";

/** Most agents take this as a denial, whatever is on stdout. The terminal ignores it. */
const DENYING_EXIT_CODE = 2;

function deploymentOf(flags: HandlerFlags, places: Places): Deployment {
  let settings: Settings | undefined;
  const terminal = () => {
    settings ??= readSettings(places);
    return settings;
  };
  return { onError: () => flags.onError ?? terminal().onError, timeout: () => flags.timeout ?? terminal().timeout };
}

/** The mistake may be in `--host` itself, so this reply must work for the terminal and an agent alike. */
function refuseFlags(name: string, mistake: string, deployment: Deployment): Promise<never> {
  const reply = failureReply(name, mistake, deployment.onError());
  const exitCode = reply.verdict === "block" ? DENYING_EXIT_CODE : 0;
  const output = () => ({ stdout: `${JSON.stringify(reply)}\n`, stderr: `${reply.message}\n`, exitCode });
  return respond({ answer: output, fail: output, deadline: deployment.timeout });
}

/** Makes this process the handler `name`: answers one request, from the host that the flags name, and exits. */
export async function serve(name: string, judge: Judge): Promise<void> {
  const flags = readFlags(process.argv.slice(2));
  if (flags.help || flags.version) {
    const { help, version } = await import("./help.ts");
    return writeAll(1, `${flags.help ? help(name) : version}\n`);
  }

  const { host = TERMINAL, profile, mistake } = flags;
  const places = findPlaces(process.env, flags.systemRoot);
  const deployment = deploymentOf(flags, places);
  const callerFor = (audience: Caller["audience"]): Caller => ({
    audience,
    host,
    places,
    env: process.env,
    profile,
    deployment,
  });
  const judgeFor = (caller: Caller) => async (line: Line) => {
    if (mistake) return failureReply(name, mistake, deployment.onError());
    const first = await judge(line, caller, deployment);
    // Only the terminal has a transcript.
    const answer =
      first.verdict === "need_transcript" ? await judge({ ...line, transcript: "" }, caller, deployment) : first;
    if (answer.verdict === "need_transcript") throw new Error("it asked for the transcript twice");
    return answer;
  };

  if (host === TERMINAL) {
    if (mistake) return refuseFlags(name, mistake, deployment);
    const handler = (request: Request) =>
      answerTerminal(request, callerFor("terminal"), (line, caller) => judge(line, caller, deployment));
    return defineHandler(handler, { name, guardStdout: false, ...deployment });
  }
  if (isShell(host) && flags.lookAgain) {
    const { lookAfterLine, seatOf } = await import("./shells/seat.ts");
    const caller = { ...callerFor("shell"), seat: seatOf(flags.lookAgain) };
    const answer = async () => ({ stdout: "", stderr: await lookAfterLine(caller) });
    // The shell's next line takes up a look that has failed.
    return respond({ answer, fail: () => ({ stdout: "" }), deadline: deployment.timeout });
  }
  if (isShell(host)) {
    const { shellExchange } = await import("./shells/exchange.ts");
    const failure = (error: unknown, line?: Line) =>
      failureReply(name, describeError(error, line), deployment.onError());
    const exchange = shellExchange(host, callerFor("shell"), (line, seated) => judgeFor(seated)(line), failure);
    return respond({ ...exchange, deadline: () => deadlineFor(deployment.timeout()) });
  }
  const { agentExchange, printed } = await import("./agents/exchange.ts");
  const agent = { ...callerFor("agent"), deployment };
  const { answer, fail } = await agentExchange(host, name, agent, (line, seated) => judgeFor(seated)(line));
  return respond({
    answer: async (input) => printed(await answer(new TextDecoder().decode(input))),
    fail: (error) => printed(fail(error)),
    deadline: () => deadlineFor(deployment.timeout()),
  });
}
