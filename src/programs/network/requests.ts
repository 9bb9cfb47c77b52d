import { lists } from "../../base/names.ts";
import type { Call } from "../../syntax/command.ts";
import { textsOf } from "../../syntax/shell/word.ts";

/** What an HTTP client is told to send. */
interface Request {
  readonly method: string;
  readonly urls: readonly string[];
  readonly body: readonly string[];
}

const HTTPIE = "http|https|xh|xhs|curlie|httpx";

const BODY_OPTIONS =
  "data data-binary data-raw data-urlencode json form post-data body-data raw field raw-field body".split(" ");

export function readRequest({ flags, operands, invocation }: Call): Request {
  const words = textsOf(operands);
  const isHttpie = lists(HTTPIE, invocation.program);
  const leading = isHttpie && words.length > 1 && /^[a-z]+$/i.test(words[0] ?? "") ? words.shift() : undefined;
  const items = isHttpie ? words.splice(1) : [];
  const body = [...BODY_OPTIONS.flatMap((name) => textsOf(flags.values(name))), ...items, invocation.stdin?.text ?? ""];
  const override = textsOf(flags.values("header"))
    .map(
      (header) =>
        /^(?:x-http-method-override: *(?=\w+$)|x-amz-target: *\w+\.(?=delete))(delete|\w+)/i.exec(header)?.[1],
    )
    .find(Boolean);
  const named = override ?? leading ?? (flags.value("request") ?? flags.value("method"))?.text;
  return {
    method: named?.toUpperCase() ?? (body.some(Boolean) ? "POST" : "GET"),
    // A bare word or number is the value of an option that is not listed.
    urls: [...words, ...textsOf(flags.values("url", "uri"))].filter((url) =>
      /[/:$]|\.[a-z]|\.\d+\.|^graphql$/i.test(url),
    ),
    body,
  };
}
