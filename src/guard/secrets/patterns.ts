// Where secrets stand on a line. Every repeat before a secret is bounded, so matching stays linear.

import { marksSecret, PLAIN_WORDS } from "../../base/secrets/names.ts";
import { tokenPattern } from "../../base/secrets/tokens.ts";
import { looksRandom } from "../../base/secrets/values.ts";
import type { Span } from "../../syntax/shell/word.ts";

const QUOTED = String.raw`'[^']*'?|"[^"\\]*(?:\\[^][^"\\]*){0,200}"?`;
const BARE = String.raw`[^\s'"\x60;&|<>()]+`;
/** In `read -p "Password: " p; ...` the quote ends a string. */
const CLOSING_QUOTE = String.raw`["'][;&|)]{0,2}(?:\s|$)`;
/** One shell word. It stops at an operator, so that a secret cannot take the next command with it. */
const VALUE = new RegExp(
  String.raw`(?!${CLOSING_QUOTE})(?:\\?(?:${QUOTED})|${BARE})(?:'[^'\s]+'|"[^"\s]+"|(?<=\\)[ ;&|<>()]|${BARE}){0,20}`,
  "y",
);
const IN_COMMAND = String.raw`\b[^\n;&|]{0,300}?\s`;

const NAME = String.raw`(?<![\w.-])(?<name>[\w.-]{2,100})`;
const PASSWORD_HASH = String.raw`\$(?:2[aby]|apr1|argon2id?|y)\$[\w$./+=,]{16,}|(?<=:)\$[156]\$[\w$./=]{16,}`;

/** `$TOKEN` and `"$(pass show db)"` name a secret without showing it, and the second is a command to be judged. */
const isSpelledOut = (value: string) =>
  !/^"?\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\{\w+\})?"?$|^"[^`]*(?:`[^`]*`|\$\()/.test(value);

const isMixedAndRandom = (text: string) => /[a-z]/.test(text) && /[A-Z]/.test(text) && looksRandom(text);

/** The first group of each is a secret, if it passes the test. */
const FORMS: [RegExp, ((secret: string) => boolean)?][] = [
  [
    new RegExp(String.raw`(?<![a-z])(${tokenPattern(12)}|eyJ[\w.-]{16,})`, "dg"),
    (token) => /[A-Z\d]/.test(token.slice(4)),
  ],
  [new RegExp(`(${PASSWORD_HASH})`, "dg")],
  [/-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----\s*((?:[\w\s+/=:,\\]|-(?!-)){1,20000})/dg],
  [/:\/\/[^\s/:@]{0,200}:([^\s/]{1,500}|[^\s@]{1,100})@/dg, isSpelledOut],
  // With both `@` and `/` in it, the middle of a password reads like a host that has no dot.
  [/:\/\/[^\s/:@]{0,200}:([^\s/@]{1,100}@[^\s/.:]{0,50}\/[^\s@]{0,100})@/dg],
  [/rediss?:\/\/([^\s/:@]{1,500})@/dg, isSpelledOut],
  [/https?:\/\/([\w-]{8,500}(?=@)|[\w-]{16,500}(?=:))/dg],
  [/(?:hooks\.slack\.com\/services|\/api\/webhooks|api\.telegram\.org)\/([\w/:-]+)/dg],
  [/(?<=^|["'])[\w.*-]{1,200}:(?:\d{2,5}|\*):[\w*-]{1,64}:[\w*-]{1,64}:(\S{1,200}?)(?=$|["'] >)/dgm],
  [/([A-Za-z\d]{20,})/dg, (run) => !/^[a-f\d]+$/.test(run) && looksRandom(run)],
  [/((?:[\w+/-]{30,})=*)/dg, isMixedAndRandom],
  [/(?<![a-f\d])(?=[a-f\d]{32})(?<!(?:\bgit |commit |sha\d{1,3}:)[^\n]{0,80})([a-f\d]+)/dg],
  [/(?:password|phrase|mnemonic)(?: for [^\n:]{1,100})?:[ \t]{1,20}(?=\S)([^\n'"`;&|<>()$]{1,250})/dgi],
  [/\bcookie:[ \t]{0,5}([^\n'"`$]+)/dgi],
  [
    /\b(?:echo|printf) ([^\n;&|]{1,300}?) ?\|[^\n;&|]{0,200}?(?:sudo -\w{0,3}S|passwd|-stdin|--with-token|--passphrase-fd|cryptsetup|kinit|secret|env add)\b/dg,
    isSpelledOut,
  ],
];

const lead = (source: string, flags = "i") => new RegExp(source, `g${flags}`);

/** An option that means "password" to these programs only. */
const option = (programs: string, flag: string) => lead(String.raw`\b(?:${programs})${IN_COMMAND}${flag}`, "");

/** The shell word behind each is a secret, unless the lead has a `name` that is not a secret's. */
const LEADS = [
  lead(
    String.raw`(?!--keys?=|(?:old)?pwd=/)${NAME}(?:: \w{1,10})?\\?["']?\]?[ \t]{0,20}[:?+]?=>?(?!=)(?:(?<!\w=)[ \t]{0,20})?`,
  ),
  lead(String.raw`(?!(?:keys?\d*|seed|authorization)\b)${NAME}\\?["']?:(?![/:=])[ \t]{0,20}`),
  lead(String.raw`["'](?!keys?\d*\b)${NAME}["'], ?(?=["'])`),
  lead(`<${NAME}>`),
  // Most keys that follow this option are files, objects or columns.
  lead(String.raw`\s--key[= ](?=[a-z]{6,100}(?:\s|$))`),
  lead(String.raw`\s(?!--?keys?\s)(?=-)${NAME}[ \t]{1,20}(?!-)`),
  lead(String.raw`\b(?:set|setenv|setx)(?: -[\w-]{1,20}){0,5} ${NAME}[ \t]{1,20}(?!-)`),
  lead(String.raw`(?:${PLAIN_WORDS.join("|")})(?::[ \t]{1,20}| is )|\bauth=\(['"][^'"]{0,100}['"], ?`),
  lead(String.raw`authorization["']?[:=] {0,5}["']?(?:[a-z]{3,12} )?|bearer\s{1,5}(?=\S{8})`),
  lead(String.raw`\b(?:password|identified (?:with \w{1,40} )?by)[\s(]{1,20}(?=['"])`),
  lead(String.raw`\b(?:requirepass|masterauth|wifi-sec\.psk)\s{1,20}|(?:^|> )auth (?:\w{1,40} (?=\S))?`, "im"),
  lead(String.raw`(?:\b(?:login|nmcli|machine|mysqladmin|mariadb-admin)${IN_COMMAND}|^\s{0,8})password\s{1,20}`, "m"),

  option(String.raw`mysql\w{0,10}|mariadb[\w-]{0,10}|7za?|rar|unrar`, "-p"),
  option(String.raw`sshpass|login|cqlsh|rdesktop|mongo\w{0,10}|useradd|usermod`, String.raw`-p\s{0,5}`),
  option(String.raw`sqlcmd|bcp|zip|unzip|ipmitool|mosquitto_\w{3}`, String.raw`-P\s{0,5}`),
  option("redis-cli|valkey-cli|https?(?= )", String.raw`-a\s{1,5}`),
  option(String.raw`ldap\w{1,10}`, String.raw`-w\s{0,5}`),
  option("openssl", String.raw`(?:-[kK]|-passin|-passout|passwd(?: -\w{1,5})?)\s{1,5}(?!-)`),
  option("ssh-keygen", String.raw`-[NP]\s{1,5}`),
  option("keyvault secret|put-parameter", String.raw`--value[\s=]{1,5}`),
  option("vault (?:kv put|write)", "value="),
  option("mc alias set", String.raw`https?://\S{1,200} \S{1,100} `),
  option("gh secret", String.raw`(?:-b|--body)[\s=]{1,5}`),
  option("curl", String.raw`(?:-[a-zA-Z]{0,5}[uU]|--(?:proxy-)?user)[\s=]{0,5}(?:[^\s:'"]{0,100}:|(?=['"]))`),
  option("lftp", String.raw`-u\s{0,5}[^\s,]{1,100},`),
  lead(String.raw`(?:\bsqlplus (?:-\w )?|:oracle:thin:)\w{1,40}/|\.auth\(\\?["'][^"']{0,100}["'], ?|[?&]code=`),
  option("smbclient|rpcclient", String.raw`-U\s{0,5}[^\s%]{1,100}%`),
  lead(
    String.raw`\bhtpasswd -\w{0,5}b\w{0,5} (?:\S{1,200} ){1,2}(?=\S)|\bwpa_passphrase \S{1,100} |\b(?:vault (?:login|operator unseal)|bw unlock) (?!-)`,
  ),
  lead(String.raw`--from-literal[= ][\w.-]{1,100}=|(?:sudo -\w{0,3}S|chpasswd|-stdin)${IN_COMMAND}<<<\s{0,5}`, ""),
];

function* behind(leads: RegExp, text: string): Generator<Span> {
  let end = 0;
  for (const { 0: found, index, groups } of text.matchAll(leads)) {
    const start = index + found.length;
    if (start < end || (groups?.name && !marksSecret(groups.name))) continue;
    VALUE.lastIndex = start;
    const [value = ""] = VALUE.exec(text) ?? [];
    end = start + value.length;
    if (value && isSpelledOut(value) && !/^(?:yes|no|true|false|[01])$/.test(value)) yield { start, end };
  }
}

/** The secrets that a name, an option or a known format gives away. These are found even if they are plain words. */
export function findRecognised(text: string): Span[] {
  const byForm = FORMS.flatMap(([pattern, isSecret]) =>
    [...text.matchAll(pattern)].flatMap(({ 1: found = "", indices }) => {
      const [start, end] = indices?.[1] ?? [0, 0];
      return isSecret?.(found) === false ? [] : { start, end };
    }),
  );
  return [...byForm, ...LEADS.flatMap((each) => [...behind(each, text)])];
}
