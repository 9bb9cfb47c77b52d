// Secrets that their own form gives away. The lists hold pieces of regexes.

/** How vendors' tokens begin, and the fewest characters that follow. */
const TOKEN_STARTS: Readonly<Record<string, number>> = {
  "gh[pousr]_|github_pat_|npm_|hf_|dckr_pat_|pypi-Ag|rubygems_|sbp_|pul-|lin_api_|ntn_|PMAK-|ATATT3|figd_": 26,
  "gl(?:pat|rt|dt|ptt)-|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|whsec_|shp(?:at|ss|ca|pa)_|sq0(?:atp|csp)-": 20,
  "sk-|gsk_|xai-|pplx-|r8_|nvapi-|do[opr]_v1_|AIza|glsa_|glc_|sntry[su]_|nfp_|pscale_(?:tkn|pw)_|dapi": 32,
  "tskey-|GOCSPX-|ya29\\.|hv[sbr]\\.|SG\\.|dp\\.(?:pt|st|sa)\\.|ops_eyJ|AGE-SECRET-KEY-": 22,
  "hooks\\.slack\\.com/services/\\w+/\\w+/|discord(?:app)?\\.com/api/webhooks/\\d+/": 20,
};

/** A whole token. A mask takes those that are cut short too, and so gives `fewest`. */
export const tokenPattern = (fewest?: number): string =>
  [
    ...Object.entries(TOKEN_STARTS).map(
      ([starts, length]) => `(?:${starts})[\\w-]{${fewest ?? length}}[\\w.-]{0,2000}`,
    ),
    `A[KS]IA[A-Z\\d]{${fewest ?? 16},16}\\b`,
    // A signed JWT, and a Telegram bot's token.
    String.raw`eyJ[\w-]{10,200}\.eyJ[\w-]{10,2000}\.[\w-]{40}|\d{8,10}:AA[\w-]{33}`,
  ].join("|");

/** Up to the first characters of the key, which may be indented, or quoted with `\n`. A program that only knows the header has none. */
const PEM_KEY = String.raw`PRIVATE KEY(?: BLOCK)?-----(?:[\s"'+,#>]|\\+[rn]){0,80}(?:[A-Za-z\d+/]{40}|(?:Proc-Type|Version|Comment): )`;

export const PRIVATE_KEY = [
  PEM_KEY,
  String.raw`PuTTY-User-Key-File-\d: [\w-]+\s+Encryption`,
  // A wallet's twelve words, other than the well-known ones for tests.
  String.raw`(?:[Mm]nemonic|MNEMONIC|[Ss]eed.[Pp]hrase|SEED_PHRASE)\W{1,6}(?!test |abandon )(?:[a-z]{3,8} ){11}[a-z]{3}`,
  // `-----BEGIN PRIVATE KEY` in base64, plain and for RSA, EC and OpenSSH, as Kubernetes and CI settings hold it.
  "LS0tLS1CRUdJTi(?:BQUklWQVRF|BSU0EgUFJJVkFU|BFQyBQUklWQVRF|BPUEVOU1NIIFBS)",
].join("|");

/** A file that is a key and nothing else, however short. */
export const startsAsKey = (text: string): boolean =>
  /^\s*(?:-----BEGIN [A-Z\d ]*PRIVATE KEY|-----BEGIN OpenVPN Static|PuTTY-User-Key-File-|untrusted comment: .* secret key)|^\s*\{[^{]*"private_key": *"-----BEGIN|^(?:\s*#.*\n)*\s*AGE-SECRET-KEY-1/.test(
    text.slice(0, 1000),
  );

export const isPrivateWebKey = (text: string): boolean => text.includes('"kty"') && /"d": ?"[\w-]{40}/.test(text);

/** The first bytes, in hex, of files that hold keys and are not text. */
const KEY_STORES = [
  // KeePass, Password Safe, Java's two key stores, git-crypt's key.
  "03d9a29a|50575333|feedfeed|cececece|0047495443525950544b4559",
  // In DER: PKCS #12, then PKCS #8 and #1, then an elliptic curve's key.
  "30(?:82....|80)02010330|30(?:82....|81..|[2-7].)020100(?:30..06|028[12])|30(?:81..|7.)02010104",
  // An OpenPGP secret key.
  "(?:94..|95....|c5..|c5[cd]...)04.{8}(?:01|11|13|16)",
];

export const isKeyStore = (firstBytesInHex: string): boolean =>
  KEY_STORES.some((start) => new RegExp(`^(?:${start})`).test(firstBytesInHex));

/** Certificates and public keys, with no private key among them. */
export const isPublicHalf = (text: string): boolean =>
  /-----BEGIN [A-Z\d ]*(?:CERTIFICATE|PUBLIC KEY|PARAMETERS|CRL)|^(?:ssh|ecdsa)-[\w-]+ AAAA/m.test(text) &&
  !text.includes("PRIVATE KEY");
