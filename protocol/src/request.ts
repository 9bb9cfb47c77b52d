import { keepTranscriptTail } from "./long-transcript.ts";
import type { Request } from "./schemas.ts";

const isText = (value: unknown) => typeof value === "string";

/** Agrees with `requestSchema`, without the millisecond that loading zod adds to every Enter. */
export function asRequest(value: unknown): Request | undefined {
  const { version, command, cwd = "", tab = "", transcript } = (value ?? {}) as Record<string, unknown>;
  if (version !== 1 || !isText(command) || !isText(cwd) || !isText(tab)) return undefined;
  if (transcript === undefined) return { version, command, cwd, tab };
  return isText(transcript) ? { version, command, cwd, tab, transcript } : undefined;
}

/** Reads a request, or rejects with a cause that does not quote it. */
export async function parseRequest(input: Uint8Array): Promise<Request> {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(keepTranscriptTail(input)));
  } catch {
    // The parser's own message quotes the input.
    throw new Error(`bad request: ${input.length === 0 ? "empty input" : "not valid JSON"}`);
  }
  const request = asRequest(value);
  if (request) return request;
  const { explainMismatch, requestSchema } = await import("./schemas.ts");
  throw new Error(`bad request: ${explainMismatch(requestSchema, value)}`);
}
