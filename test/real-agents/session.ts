// Runs inside the sandbox: plays the calls of a plan to one agent, and prints what its model heard after each.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { json } from "node:stream/consumers";
import { type Call, serveModel } from "./model.ts";

export interface Plan {
  readonly port: number;
  readonly argv: readonly [string, ...string[]];
  /** `UNDO` in a call stands for the last such command that the model has been told of. Null ends a turn. */
  readonly calls: readonly (Call | null)[];
  readonly last?: Call;
}

const { port, argv, calls, last } = (await json(process.stdin)) as Plan;
const heard: string[] = [];
let [made, lastRequest, output] = [0, "", ""];

/** A request repeats the ones before it, so what is new is in the strings that the last one did not have. */
function newsIn(request: string): string {
  const strings = (text: string) => text.match(/"(?:[^"\\]+|\\.)*"/g) ?? [];
  const known = new Set(strings(lastRequest));
  return strings(request)
    .filter((text) => !known.has(text))
    .join("\n");
}

serveModel(port, (request) => {
  // Titles and summaries are asked for without tools.
  if (!/"(?:tools|functionDeclarations)":\s*\[\s*\{/.test(request)) return undefined;
  if (heard.length < made) heard.push(newsIn(request));
  lastRequest = request;
  if (made === calls.length) return last;
  const undo =
    heard
      .join("\n")
      .match(/secondlook undo [0-9a-f]{8}/g)
      ?.at(-1) ?? "true";
  return JSON.parse(JSON.stringify(calls[made++]).replace("UNDO", undo)) ?? undefined;
});

// An agent that ends its run on a denial is started again, in a new session.
for (let before = -1; made > before && made < calls.length; ) {
  before = made;
  const agent = spawn(argv[0], argv.slice(1), { stdio: ["ignore", "pipe", "pipe"], timeout: 200_000 });
  let printed = "";
  for (const stream of [agent.stdout, agent.stderr]) stream.on("data", (chunk) => (printed += chunk));
  await once(agent, "exit");
  if (heard.length < made) heard.push(`The run ended: ${printed.slice(-2000)}`);
  output += printed;
}
process.stdout.write(JSON.stringify({ heard, output, lastRequest }), () => process.exit());
