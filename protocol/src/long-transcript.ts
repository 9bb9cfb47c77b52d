/** How much of a transcript a handler is given, in bytes of JSON. */
export const TRANSCRIPT_LIMIT = 4 * 1024 * 1024;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const LETTER_U = 0x75;

const namesTranscript = (key: Uint8Array) => /^transcript"\s*:\s*"$/.test(new TextDecoder().decode(key));

/** Steps through a JSON string, whole escapes at a time, up to `limit` or the closing quote. */
function skipCharacters(json: Uint8Array, from: number, limit: number): number {
  let at = from;
  while (at < limit && json[at] !== QUOTE) {
    if (json[at] !== BACKSLASH) at += 1;
    else at += json[at + 1] === LETTER_U ? 6 : 2;
  }
  return at;
}

/** Cuts the transcript before the request is decoded, which would hold several copies of all of it. */
export function keepTranscriptTail(json: Uint8Array): Uint8Array {
  if (json.length <= TRANSCRIPT_LIMIT) return json;
  let previousStart = 0;
  for (let start = json.indexOf(QUOTE) + 1; start > 0; ) {
    const end = skipCharacters(json, start, json.length);
    if (end - start > TRANSCRIPT_LIMIT && namesTranscript(json.subarray(previousStart, start))) {
      const tail = skipCharacters(json, start, end - TRANSCRIPT_LIMIT);
      return Buffer.concat([json.subarray(0, start), json.subarray(tail)]);
    }
    [previousStart, start] = [start, json.indexOf(QUOTE, end + 1) + 1];
  }
  return json;
}
