// What a file's text tells, whatever its name. This runs over every file that is copied, so its two searches find the
// few places that are worth a closer look. Neither has a look-behind, which Bun does not compile to machine code.

import { isNamedIn } from "../glob.ts";
import { basename } from "../paths.ts";
import { isHistoryFile, isSecretFile, liesAmongSamples } from "./files.ts";
import { namesSecret } from "./names.ts";
import { isSecretSetting, type NamedValue, settingsIn } from "./settings.ts";
import { isPrivateWebKey, isPublicHalf, PRIVATE_KEY, startsAsKey, tokenPattern } from "./tokens.ts";
import { countsUp, isMadeUp, looksRandom } from "./values.ts";

const CODE =
  /\.(?:[cm]?[jt]sx?|pyi?|rb|go|rs|java|kt|swift|php|cs|c|cc|cpp|hp*|p[lm]|lua|exs?|dart|scala|vue|svelte|s?css|html?|svg|map|pot?)$/i;
const SAMPLE =
  /\.(?:mdx?|rst|adoc|pod)$|^metadata$|^pkg-info$|(?:^|[._-])(?:tests?|spec|examples?|samples?|template|lock)(?:[._-]|$)/i;

const KEY_OR_TOKEN = new RegExp(String.raw`${PRIVATE_KEY}|(?:\b|\\n)(${tokenPattern()})`, "g");

/** A name such as `sk-learn-and-other-long-words` begins like a token too. */
const isGenerated = (token: string) =>
  /^A[KS]IA|\d\D+\d|[A-Z][a-z]?[A-Z]+[a-z]{1,2}[A-Z]/.test(token.slice(0, 200)) && /[A-Za-z\d]{12}/.test(token);

function holdsKeyOrToken(text: string, mayBeSample: boolean): boolean {
  // A JWT in code or a manual has long expired, or is meant for every browser.
  const isSample = (token: string) => mayBeSample && (countsUp(token) || token.startsWith("eyJ"));
  for (const [, token] of text.matchAll(KEY_OR_TOKEN)) {
    if (!token || (isGenerated(token) && !isMadeUp(token) && !isSample(token))) return true;
  }
  return false;
}

/** The `=`, `:` or XML's `>` before a value that is long enough for a password, or the same in a URL. */
const BEFORE_VALUE = /[=:>](?:\/\/[^\s/:@]{0,64}:[^\s/@]{6,200}@|[ \t]{0,4}["']?[^\s"'=:(){}<>[\]\\,;]{6})/g;
const BEFORE_STRING = /[=:](?:\/\/[^\s/:@]{0,64}:[^\s/@]{6,200}@|[ \t]{0,4}["'][^\s"'=:(){}<>[\]\\,;]{6})/g;
const [LONGEST_NAME, LONGEST_VALUE] = [60, 300];

function nameBefore(text: string, sign: number): string {
  const first = Math.max(sign - LONGEST_NAME, 0);
  let end = sign;
  while (end > first && ` \t"'`.includes(text.charAt(end - 1))) end--;
  let start = end;
  while (start > first && /[\w.-]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, end);
}

/** Whether a setting with a secret's name, or a URL's password, passes the test. */
function holdsSetting(text: string, places: RegExp, test: (setting: NamedValue) => boolean): boolean {
  for (const { 0: found, index } of text.matchAll(places)) {
    const isUrl = found.startsWith("://");
    const name = isUrl ? "" : nameBefore(text, index);
    if (!isUrl && !namesSecret(name)) continue;
    const [line = ""] = text.slice(index + 1, index + LONGEST_VALUE).split(/[\n;]|<\//, 1);
    const setting = isUrl ? settingsIn(found).at(-1) : settingsIn(`${name}=${line}`)[0];
    if (setting && isSecretSetting(setting) && test(setting)) return true;
  }
  return false;
}

/** A reference to a value, an expression or a sentence. */
const NO_LITERAL = /^[$@*&!%]|[\s(){}<>[\]\\,;`]/;
const API_KEY_NAME = /token|^_?auth$|(?:api|access|account|private|master|signing|encryption).?key/i;

/** Outside a secret file, a secret's name is not enough: `password: required`, `"key": "ctrl+shift+f12"`. */
function isWrittenOut({ name, value }: NamedValue, isCode: boolean): boolean {
  const isCodesOwn = isCode && (countsUp(value) || /secret|passw/i.test(value));
  if (NO_LITERAL.test(value) || isMadeUp(value) || isCodesOwn) return false;
  if (!/pass|pw|secret|mnemonic/i.test(name))
    return API_KEY_NAME.test(name) && value.length >= 16 && looksRandom(value);
  const isVariable = !isCode && /^[A-Z\d_]+$/.test(name);
  return isVariable || looksRandom(value) || /^[^./]*[a-z]\d[^./]*$/i.test(value);
}

/** A kubeconfig with a user's credentials, or a Secret whose values are neither encrypted nor left to a template. */
function isClusterSecret(text: string): boolean {
  const kind = /\bkind"?: *"?(Config|Secret)"?,?\s/.exec(text)?.[1];
  if (kind === "Config") return /\busers"?:/.test(text) && holdsSetting(text, BEFORE_VALUE, () => true);
  return kind === "Secret" && /\b(?:data|stringData)"?:/.test(text) && !/\{\{|\$\{|ENC\[/.test(text);
}

/** Whether a text holds a private key, a vendor's token or, if it is no test or manual, a password. */
export function isSecretText(path: string, text: string): boolean {
  const isSample = SAMPLE.test(basename(path)) || liesAmongSamples(path.replace(/^\/home\/[^/]+/, ""));
  const isCode = CODE.test(path);
  if ((!isCode && startsAsKey(text)) || holdsKeyOrToken(text, isSample || isCode)) return true;
  if (isSample) return false;
  if (isCode) return holdsSetting(text, BEFORE_STRING, (setting) => isWrittenOut(setting, true));
  return (
    isClusterSecret(text) ||
    isPrivateWebKey(text) ||
    holdsSetting(text, BEFORE_VALUE, (setting) => isWrittenOut(setting, false))
  );
}

/** Secret files that hold secrets among other things, or none. Any other is one as a whole. */
const MIXED_NAMES = [
  [".env*", "*.env*", ".dev.vars*", ".flaskenv", "*.tfvars*", "*.tfstate*"],
  [".npmrc*", ".pypirc*", ".s3cfg", ".boto", "*config", "config_*", "rc"],
  ["*.json", "*.y*ml", "*.toml", "*.cnf", "*.conf", "*.ini", "*.properties", "*.ovpn", "*.log", "*.sh"],
];

const isMixed = (path: string): boolean => CODE.test(path) || isNamedIn(MIXED_NAMES, basename(path).toLowerCase());

/** A private key's header, or a line of its body. */
const isPartOfKey = (line: string) => /PRIVATE KEY|^\s*[A-Za-z\d+/]{60,76}\s*$/.test(line);

/** The lines that give a secret away to whoever reads them. `isDecrypted`: the file is kept encrypted elsewhere. */
export function secretLinesIn(path: string, text: string, isDecrypted = false): string[] {
  const isDeclared =
    isSecretFile(path) || isHistoryFile(path) || isDecrypted || (!CODE.test(path) && isClusterSecret(text));
  if (!isDeclared && !isSecretText(path, text)) return [];
  const lines = text.split("\n").filter((line) => line.trim());
  if (startsAsKey(text) || (isSecretFile(path) && !isMixed(path))) return isPublicHalf(text) ? [] : lines;
  // A short password in an ordinary file is a local set-up's, and an agent has to work with those.
  const counts = (setting: NamedValue) =>
    isSecretSetting(setting) &&
    (isDeclared || (setting.value.length >= 12 && looksRandom(setting.value) && namesSecret(setting.name)));
  const hasKey = text.includes("PRIVATE KEY") && (isDeclared || holdsKeyOrToken(text, true));
  return lines.filter(
    (line) => (hasKey && isPartOfKey(line)) || holdsKeyOrToken(line, !isDeclared) || settingsIn(line).some(counts),
  );
}
