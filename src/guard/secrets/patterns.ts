/** A pattern's first group is the secret. Every repeat before that group is bounded, so matching stays linear. */
export interface SecretPattern {
  readonly pattern: RegExp;
  readonly when?: (secret: string) => boolean;
}

const QUOTED = String.raw`'[^']*'?|"[^"\\]*(?:\\[^][^"\\]*){0,200}"?`;
const BARE = String.raw`[^\s'"\x60;&|<>()]+`;
/** In `read -p "Password: " p; ...` the quote ends a string. */
const CLOSING_QUOTE = String.raw`["'][;&|)]{0,2}(?:\s|$)`;
/** One shell word. It stops at an operator, so that a secret cannot take the next command with it. */
const VALUE = String.raw`(?!${CLOSING_QUOTE})((?:\\?(?:${QUOTED})|${BARE})(?:'[^'\s]+'|"[^"\s]+"|(?<=\\)[ ;&|<>()]|${BARE}){0,20})`;
const IN_COMMAND = String.raw`\b[^\n;&|]{0,300}?\s`;

const SECRET_WORD = [
  "pass(?:w(?:or)?d|phrase|code)|secret|token|credential|cookie|(?:api|access|private|account|auth|license)[ _-]?key",
  "(?<![a-z])(?:bearer|pw|psk|pin|pat|otp|auth|salt|dsn|sig|signature|session_?id)(?![a-z])",
  String.raw`(?<=[a-z\d][_.-])(?:key|pwd)(?![a-z])|(?<![\w-])key(?==)|(?<=;)pwd(?==)|(?<!by|com)pass(?![a-z])`,
].join("|");
const ABOUT_A_SECRET = "s?[_-]?(?:file|path|dir|sock|name|alias|type|stdin)(?![a-z])";
const NAME = String.raw`(?:${SECRET_WORD})(?!${ABOUT_A_SECRET})[\w.-]{0,40}`;

const KNOWN_TOKEN = [
  String.raw`(?:gh[pousr]_|github_pat_|glpat-|glrt-|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|whsec_|shp(?:at|ss|ca)_)[\w-]{8,}`,
  String.raw`(?:sk-(?:ant|proj)-|pypi-Ag|do[opr]_v1_|dckr_pat_|tskey-|AIza|GOCSPX-|AGE-SECRET-KEY-)[\w-]{12,}`,
  String.raw`(?<![a-z])(?:sk-|hf_|gsk_|xai-|npm_(?![a-z]+_))[\w-]{16,}`,
  String.raw`(?:eyJ|ya29\.|hv[sb]\.|\bSG\.)[\w.-]{16,}`,
  String.raw`(?:AKIA|ASIA)[A-Z\d]{12,}`,
  String.raw`\$(?:2[aby]|apr1|argon2id?|y)\$[\w$./+=,]{16,}|(?<=:)\$[156]\$[\w$./=]{16,}`,
].join("|");

/** `$TOKEN` and `"$(pass show db)"` name a secret without showing it, and the second is a command to be judged. */
const isSpelledOut = (value: string) =>
  !/^"?\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\{\w+\})?"?$|^"[^`]*(?:`[^`]*`|\$\()/.test(value);

/** Words change between letters, capitals and digits far less often than generated text does. */
function looksRandom(text: string): boolean {
  const changes = text.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return changes >= text.length * 0.22;
}

const isMixedAndRandom = (text: string) => /[a-z]/.test(text) && /[A-Z]/.test(text) && looksRandom(text);

/** The shell word that follows `lead`. */
const after = (lead: string, flags = "i"): SecretPattern => ({
  pattern: new RegExp(`(?:${lead})${VALUE}`, `dg${flags}`),
  when: isSpelledOut,
});

/** The value of a one-letter option that means "password" to these programs only. */
const option = (programs: string, flag: string) => after(String.raw`\b(?:${programs})${IN_COMMAND}${flag}`, "");

export const secretPatterns = (): SecretPattern[] => [
  { pattern: new RegExp(`(${KNOWN_TOKEN})`, "dg") },
  { pattern: /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----\s*((?:[\w\s+/=:,\\]|-(?!-)){1,20000})/dg },
  { pattern: /:\/\/[^\s/:@]{0,200}:([^\s/]{1,500}|[^\s@]{1,100})@/dg, when: isSpelledOut },
  // With both `@` and `/` in it, the middle of a password reads like a host that has no dot.
  { pattern: /:\/\/[^\s/:@]{0,200}:([^\s/@]{1,100}@[^\s/.:]{0,50}\/[^\s@]{0,100})@/dg },
  { pattern: /rediss?:\/\/([^\s/:@]{1,500})@/dg, when: isSpelledOut },
  { pattern: /https?:\/\/([\w-]{8,500}(?=@)|[\w-]{16,500}(?=:))/dg },
  { pattern: /(?:hooks\.slack\.com\/services|\/api\/webhooks|api\.telegram\.org)\/([\w/:-]+)/dg },
  { pattern: /^[\w.*-]{1,200}:(?:\d{2,5}|\*):[\w*-]{1,64}:[\w*-]{1,64}:(\S+)$/dgm },
  { pattern: /([A-Za-z\d]{20,})/dg, when: (run) => !/^[a-f\d]+$/.test(run) && looksRandom(run) },
  { pattern: /((?:[\w+/-]{30,})=*)/dg, when: isMixedAndRandom },
  { pattern: /(?<![a-f\d])(?=[a-f\d]{32})(?<!(?:\bgit |commit |sha\d{1,3}:)[^\n]{0,80})([a-f\d]+)/dg },

  after(String.raw`${NAME}\\?["']?\]?[ \t]{0,20}(?::?=>?)(?!=)[ \t]{0,1}(?<!\w= )`),
  after(String.raw`${NAME}\\?["']?:(?![/:=])[ \t]{0,20}`),
  after(String.raw`["']\w{0,40}?${NAME}["'], ?(?=["'])|<${NAME}>|\bauth=\(['"][^'"]{0,100}['"], ?|\bpassword is `),
  { pattern: /(?:password|passphrase)(?: for [^\n:]{1,100})?:[ \t]{1,20}(?=\S)([^\n'"`;&|<>()$]{1,80})/dgi },
  { pattern: /\bcookie:[ \t]{0,5}([^\n'"`$]+)/dgi },
  after(String.raw`authorization["']?[:=] {0,5}["']?(?:[a-z]{3,12} )?|bearer\s{1,5}(?=\S{8})`),
  after(String.raw`\s--?[a-z\d-]{0,30}?${NAME}\s{1,20}(?!-)`),
  after(String.raw`\b(?:set|setenv|setx)\s[^\n;&|]{0,100}?${NAME}\s{1,20}(?!-)`),
  after(String.raw`\b(?:password|identified (?:with \w{1,40} )?by)[\s(]{1,20}(?=['"])`),
  after(String.raw`\b(?:requirepass|masterauth|wifi-sec\.psk)\s{1,20}|(?:^|> )auth (?:\w{1,40} (?=\S))?`, "im"),
  after(String.raw`(?:\b(?:login|nmcli|machine|mysqladmin|mariadb-admin)${IN_COMMAND}|^\s{0,8})password\s{1,20}`, "m"),

  option(String.raw`mysql\w{0,10}|mariadb[\w-]{0,10}|7za?|rar|unrar`, "-p"),
  option(String.raw`sshpass|login|mongo\w{0,10}|useradd|usermod`, String.raw`-p\s{0,5}`),
  option(String.raw`sqlcmd|bcp|zip|unzip|ipmitool|mosquitto_\w{3}`, String.raw`-P\s{0,5}`),
  option("redis-cli|valkey-cli|https?(?= )", String.raw`-a\s{1,5}`),
  option(String.raw`ldap\w{1,10}`, String.raw`-w\s{0,5}`),
  option("openssl", String.raw`(?:-[kK]|-passin|-passout|passwd(?: -\w{1,5})?)\s{1,5}(?!-)`),
  option("ssh-keygen", String.raw`-[NP]\s{1,5}`),
  option("gh secret", String.raw`(?:-b|--body)[\s=]{1,5}`),
  option("curl", String.raw`(?:-[a-zA-Z]{0,5}[uU]|--(?:proxy-)?user)[\s=]{0,5}(?:[^\s:'"]{0,100}:|(?=['"]))`),
  option("lftp", String.raw`-u\s{0,5}[^\s,]{1,100},`),
  after(String.raw`\bsqlplus (?:-\w )?\w{1,40}/`),
  option("smbclient|rpcclient", String.raw`-U\s{0,5}[^\s%]{1,100}%`),
  after(
    String.raw`\bhtpasswd -\w{0,5}b\w{0,5} (?:\S{1,200} ){1,2}(?=\S)|\bwpa_passphrase \S{1,100} |\b(?:vault (?:login|operator unseal)|bw unlock) (?!-)`,
  ),
  after(String.raw`--from-literal[= ][\w.-]{1,100}=|(?:sudo -\w{0,3}S|chpasswd|-stdin)${IN_COMMAND}<<<\s{0,5}`, ""),
  {
    pattern:
      /\b(?:echo|printf) ([^\n;&|]{1,300}?) ?\|[^\n;&|]{0,200}?(?:sudo -\w{0,3}S|passwd|-stdin|--with-token|--passphrase-fd|cryptsetup|kinit)\b/dg,
    when: isSpelledOut,
  },
];
