// Tells the secrets in a file of settings, such as `.env` or a kubeconfig, from its other values.

export interface NamedValue {
  readonly name: string;
  readonly value: string;
}

/** `NAME=value`, `name: value`, `"name": "value"`. */
const SETTING = /(?<![\w.-])([\w.-]+)["']?[ \t]*[=:](?!\/\/)[ \t]*(?:"([^"]*)"|'([^']*)'|([^\s{[]\S*))/g;

/** How the name of a secret ends, once it is in lower case and has no separators. */
const SECRET_ENDINGS = [
  ["password", "passwd", "pass", "passphrase", "pwd", "secret", "secrets", "token", "tokens", "key", "keys", "auth"],
  ["keybase", "keydata", "credential", "credentials", "salt", "pepper", "cookie", "jwt", "mnemonic", "webhookurl"],
].flat();
const SECRET_WORDS = ["password", "secret", "apikey"];
/** These are sent to every browser, or name something else. */
const PUBLIC_PARTS = [
  ["public", "publishable", "anonkey", "sitekey", "cachekey", "primarykey", "partitionkey", "sortkey"],
].flat();
const LABEL_ENDINGS = [
  ["id", "name", "file", "path", "dir", "url", "host", "region", "hash", "sha", "version", "bucket"],
].flat();

/** What templates and local set-ups put where a secret will go. */
const STAND_INS = [
  ["my", "api", "jwt", "db", "key", "token", "only", "not", "a", "real", "mock", "123"],
  ["", "true", "false", "yes", "no", "on", "off", "null", "none", "nil", "todo", "tbd", "dummy", "example", "fake"],
  ["password", "pass", "secret", "test", "testing", "dev"],
  ["development", "local", "root", "admin", "postgres", "guest"],
].flat();
const STAND_IN =
  /^(?:<.*>|\$[{(A-Z_].*|\{\{.*|op:\/\/.*|encrypted:.*|enc\[.*|\d{1,5}[a-z]?)$|^(?:\w{1,4}[-_])?(?:your[-_ ]|x{3,}|\*{3,}|\.{3}$)|change[-_ ]?(?:me|this)|replace[-_ ]?me|[-_]here$/i;

const URL_PASSWORD = /:\/\/([^\s:/@]*):([^\s/@]+)@/;
const LONGEST_VALUE = 4096;

/** Also `test-api-key`. */
const isStandIn = (value: string) =>
  STAND_IN.test(value) ||
  value
    .toLowerCase()
    .split(/[-_ ]/)
    .every((word) => STAND_INS.includes(word));

const looksRandom = (value: string) =>
  /^[\w+=-]{24,}$/.test(value) && /(?:\d[a-z]+){3}/i.test(value.replace(/\d+/g, "0"));

/** The settings on one line. A URL's password is one too, since a line may hold nothing but the URL. */
export function settingsIn(line: string): NamedValue[] {
  const [, user, password] = URL_PASSWORD.exec(line) ?? [];
  const named = [...line.matchAll(SETTING)].map(([, name = "", ...values]) => ({
    name,
    value: values.join("").replace(/,$/, "").slice(0, LONGEST_VALUE),
  }));
  return password && password !== user ? [...named, { name: "password", value: password }] : named;
}

export function isSecretSetting({ name, value }: NamedValue): boolean {
  const plain = name.toLowerCase().replace(/[^a-z]/g, "");
  if (isStandIn(value) || /^[~.]{0,2}\/[^+=]*$/.test(value) || PUBLIC_PARTS.some((part) => plain.includes(part)))
    return false;
  if (SECRET_ENDINGS.some((ending) => plain.endsWith(ending))) return true;
  if (/[;?&](?:password|pwd|accountkey|api_?key|token)=[^;&]/i.test(value)) return true;
  if (LABEL_ENDINGS.some((ending) => plain.endsWith(ending))) return false;
  return SECRET_WORDS.some((word) => plain.includes(word)) || looksRandom(value);
}
