// The words that make a variable, a setting, an option or a prompt a secret's. The lists hold pieces of regexes.

import { remembered } from "../memory.ts";

/** These count wherever they stand, also inside a longer word: `PGPASSWORD`. */
export const PLAIN_WORDS = [
  [
    "pass[ _-]?(?:w(?:or)?[dt]|phrase|code)",
    "secret(?!ar)",
    "token(?!i[sz])",
    "mnemonic",
    "(?:seed|recovery)[ _-]?phrase",
  ],
  ["(?:api|access|priv(?:ate)?|account|auth|licen[sc]e|master|signing|encryption|recovery|unseal)[ _-]?key"],
  [
    "kennwort",
    "mot[ _-]?de[ _-]?passe",
    "contrase",
    "senha",
    "wachtwoord",
    "пароль",
    "密码",
    "密碼",
    "パスワード",
    "암호",
  ],
].flat();

/** These count as a word of a name: `DB_PW_PROD`. */
const SHORT_WORDS = ["pw", "pwd", "pass", "psk", "pin", "pat", "[th]?otp", "creds?", "credentials?", "bearer"];

/** These also name other things (`AUTH_MODE`, `KEY_SIZE`), and are sure only as a name's last word. */
const LAST_WORDS = [
  ["keys?", "auth", "authorization", "salt", "pepper", "seed", "cookies?", "jwt", "dsn", "sig", "signature", "hmac"],
  ["webhook(?:_url)?", "session_?id"],
].flat();

/** As a name's last word, these say that the value is only about a secret: `TOKEN_FILE`. */
const PLACES = ["file", "path", "dir", "folder", "home", "root", "sock"];
const KINDS = ["name", "alias", "type", "stdin"];
/** These nearly always do. */
const LABELS = [
  ["(?<!(?:secret|session)_)id", "(?<!webhook_)ur[il]", "endpoint", "host", "region", "bucket", "hash", "sha"],
  ["version", "length", "ttl", "expiry", "field", "header", "label", "prompt", "policy", "command", "cmd", "ref"],
].flat();

/** These are sent to every browser, or are keys and tokens of another kind. */
const PUBLIC =
  "(?:^|_)(?:public|publishable)_(?!.*(?:pass|secret))|(?:^|_)(?:anon|site|cache|primary|partition|sort|foreign|pub(?:lic)?|hot|mon)_?key|(?:next|page|continuation|change|request|idempotency)_token";

const anyOf = (words: readonly string[]) => `(?:${words.join("|")})`;

/** `dbPassword`, `db.password` and `DB_PASSWORD2` all give `db_password`. */
const wordsOf = (name: string) =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])|[\d.-]/g, "_")
    .toLowerCase()
    .split("_")
    .filter(Boolean)
    .join("_");

/** A test of a name's words. The regex is built on first use, as most lines name no variable. */
function nameTest(source: () => string): (name: string) => boolean {
  let pattern: RegExp | undefined;
  return remembered((name) => {
    pattern ??= new RegExp(source());
    return pattern.test(wordsOf(name));
  });
}

/** `DBPASS` and `SSHKEY` are two words with nothing between them. */
const withWord = (words: readonly string[]) =>
  `${anyOf(PLAIN_WORDS)}|(?:^|_)${anyOf(words)}(?:_|$)|(?:(?<!by|com)pass|pwd?|key|cookie)$`;

/** Has the name a secret's word in it? Enough to keep its value out of sight, which costs little. */
export const mentionsSecret = nameTest(() => withWord([...SHORT_WORDS, ...LAST_WORDS]));
export const namesPlace = nameTest(() => `${anyOf(PLACES)}s?$|^(?:old)?pwd$`);
const namesKind = nameTest(() => `${anyOf([...PLACES, ...KINDS])}s?$`);
/** A commit's hash, a bucket's name or a public key may look random, and is no secret. */
export const namesOtherThing = nameTest(() => `(?:^|_)${anyOf([...PLACES, ...KINDS, ...LABELS])}s?$|${PUBLIC}`);
const hasSureWord = nameTest(() => `${withWord(SHORT_WORDS)}|(?:^|_)${anyOf(LAST_WORDS)}(?:_(?:base|data))?$`);

/** Enough to mask even a plain word that is given to this name. */
export const marksSecret = (name: string): boolean => mentionsSecret(name) && !namesKind(name);

/** Is it the name of a secret itself? Enough to ask a question. */
export const namesSecret = (name: string): boolean => hasSureWord(name) && !namesOtherThing(name);
