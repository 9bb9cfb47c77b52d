// What a value tells by its own looks.

/** Words change between letters, capitals and digits far less often than generated text does. */
export function looksRandom(text: string): boolean {
  const changes = text.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return changes >= text.length * 0.22;
}

export const isPath = (value: string): boolean => /^(?:~|\.{0,2})\/[^+=]*$/.test(value);

/** A reference to a secret, its encrypted form, a small number, or a request to fill one in. */
const NOT_THE_VALUE =
  /^(?:<.*>|\$[{(A-Z_].*|[%#]?\{.*|%\w+%|op:\/\/.*|encrypted:.*|enc\[.*|\d{1,5}[a-z]?)$|^(?:\w{1,4}[-_])?(?:your[-_ ]|x{3,}|\*{3,}|\.{3}$)|change[-_ ]?(?:me|this)|replace[-_ ]?me|[-_]here$/i;

/** What templates and local set-ups make their passwords of: `test-api-key`, `mysecretpassword`. */
const STAND_IN =
  /^(?:my|api|jwt|db|key|token|only|not?|a|real|mock|123|pass(?:word)?|secret|true|false|yes|on|off|null|none|nil|todo|tbd|dummy|example|fake|test(?:ing)?|dev(?:elopment)?|local|root|admin|postgres|guest|user|redacted|[-_ ]){0,8}$/i;

/** Does the value only stand where a secret will go? */
export const isStandIn = (value: string): boolean => NOT_THE_VALUE.test(value) || STAND_IN.test(value);

/** Generated text has no such word, and no character six times in a row. */
export const isMadeUp = (text: string): boolean =>
  /example|sample|dummy|fake|placeholder|redacted|[-_](?:your|mock|here)|(.)\1{5}/i.test(text);

/** As the tokens in manuals and tests do. */
export const countsUp = (text: string): boolean => /12345|abcde|a1b2c3|abc123/i.test(text);
