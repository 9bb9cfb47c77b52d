const SECRET_NAME =
  /pass|secret|token|key|cred|auth|cookie|session|private|salt|dsn|jwt|bearer|webhook|mnemonic|(?<=.)(?<!^old)pwd|pwd.|(?:^|_)(?:pw|pin|pat|otp|psk|sig|seed)(?:_|$)/i;
const PATH_NAME = /(?:dir|path|file|home|folder|root)$/i;
const PATH = /^(?:~|\.{0,2})\/[^+=]*$/;
/** A URL's user or query, or a password among settings such as `host=db password=x`. */
const CREDENTIALS = /:\/\/\S*[@?]|(?:pass|pwd|secret|token|key)\w*[=:]/i;

/** A number, a word in one case, or words that each start with a capital. */
const PLAIN = /^(?:.{0,5}|\d+|[A-Z]+|[A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*)$/;

/**
 * Whether a variable's value must stay out of messages, the log and prompts: its name says so, or it could be a
 * password whatever its name. A path is none, wherever it leads.
 */
export function holdsSecret(name: string, value: string): boolean {
  if (CREDENTIALS.test(value)) return true;
  if (SECRET_NAME.test(name)) return !(PATH_NAME.test(name) && /^[~./]|^$/.test(value));
  return !PATH_NAME.test(name) && !PATH.test(value) && !value.split(/[^A-Za-z\d]+/).every((run) => PLAIN.test(run));
}
