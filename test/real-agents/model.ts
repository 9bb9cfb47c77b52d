// A scripted model on loopback, in the four wire formats that the agents speak.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** Text as `input` is for a tool that takes a script, and no JSON. */
export interface Call {
  readonly name: string;
  readonly input: object | string;
}

type Event = Record<string, unknown>;

function chat(call: Call | undefined, id: string, streams: boolean): Event | Event[] {
  const tool = call && {
    index: 0,
    id,
    type: "function",
    function: { name: call.name, arguments: JSON.stringify(call.input) },
  };
  const message = { role: "assistant", ...(tool ? { tool_calls: [tool] } : { content: "Done." }) };
  const finish_reason = call ? "tool_calls" : "stop";
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  const reply = (choice: object) => ({ id, created: 1, model: "scripted", choices: [{ index: 0, ...choice }], usage });
  return streams ? [reply({ delta: message }), reply({ delta: {}, finish_reason })] : reply({ message, finish_reason });
}

function messages(call: Call | undefined, id: string): Event[] {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [content_block, delta] = call
    ? [
        { type: "tool_use", id, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "Done." },
      ];
  return [
    {
      type: "message_start",
      message: { id, type: "message", role: "assistant", model: "scripted", content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function responses(call: Call | undefined, id: string): Event[] {
  const item = call
    ? { type: "custom_tool_call", call_id: id, ...call }
    : { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id } },
  ];
}

function gemini(call: Call | undefined, streams: boolean): Event | Event[] {
  const parts = [call ? { functionCall: { name: call.name, args: call.input } } : { text: "Done." }];
  const reply = { candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] };
  return streams ? [reply] : reply;
}

/** `next` is given each request's body, and chooses the call. With none, the model says that it is done. */
export function serveModel(port: number, next: (request: string) => Call | undefined) {
  let count = 0;
  return createServer(async (request, response) => {
    const [url, body, id] = [request.url ?? "", await text(request), `call_${++count}`];
    const formats = {
      "/chat/completions": () => chat(next(body), id, JSON.parse(body).stream),
      "/messages": () => messages(next(body), id),
      "/responses": () => responses(next(body), id),
      enerateContent: () => gemini(next(body), url.includes(":stream")),
    };
    const reply = body && Object.entries(formats).find(([end]) => url.split("?")[0].endsWith(end))?.[1]();
    if (!reply) return response.writeHead(404).end();
    if (!Array.isArray(reply)) return response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
    const events = reply.map(
      (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
    );
    response.setHeader("content-type", "text/event-stream");
    response.end(events.join("") + (url.includes("/chat/") ? "data: [DONE]\n\n" : ""));
  }).listen(port, "127.0.0.1");
}
