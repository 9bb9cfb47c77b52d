// What a file's name and place tell. Patterns are in lower case, and `*` is any text.

import { holdsPlace, isNamedIn } from "../glob.ts";
import { remembered } from "../memory.ts";
import { basename } from "../paths.ts";

/** An application's settings and a tool's state. They are made to be put on a server, or in a bucket. */
const DEPLOYED_NAMES = [
  [".env", ".env.*", ".env-*", ".env_*", "*.env", ".envrc", ".envrc.*", ".dev.vars", ".dev.vars.*", ".flaskenv"],
  [".htpasswd", "*.ovpn", "*.jks", "*.keystore", "*.keytab"],
  ["kubeconfig", "*.kubeconfig", "*-kubeconfig", "kubeconfig-*", "kubeconfig_*", "*kubeconfig*.y*ml", "k3s.yaml"],
  ["secrets.json", "secrets.toml", "secrets.y*ml", "secrets.*.y*ml", "secrets.*.json", "secrets.properties"],
  ["*.tfstate", "*.tfstate.*", "terraform.tfvars", "*.auto.tfvars", "secret*.tfvars"],
];

const CREDENTIAL_NAMES = [
  ["id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "ssh_host_*_key", "*.pem", "*.key", "*.ppk", "*.p8", "*.agekey"],
  ["*.p12", "*.pfx", "secring.*", "wallet.dat", ".secrets", "*.secret", "secrets.txt", "passwords.txt"],
  [".netrc", "_netrc", ".authinfo", ".npmrc", ".pypirc", ".git-credentials", ".s3cfg", ".boto", ".smbcredentials"],
  [".pgpass", ".my.cnf", ".mylogin.cnf", ".vault-token", ".vault_pass*", ".vault-pass*", ".databrickscfg"],
  ["credentials", ".credentials", "*credentials.json", "credentials.toml", "credentials.y*ml", "credentials.csv"],
  ["credentials.tfrc.json", "client_secret*.json", "service?account*.json", "serviceaccount*.json", "*_accesskeys.csv"],
  // What sops, helm-secrets and editors' plug-ins call the plain text.
  ["*.dec", "*.dec.*", "*.decrypted", "*.decrypted.*", "*-decrypted.*", "*_decrypted.*", ".decrypted~*", "decrypted.*"],
  // Password managers' stores and exports.
  ["*.kdbx", "*.kdb", "*.keyx", "*.psafe3", "*.keychain", "*.keychain-db", "*.keyring", "*.kwl", "*.1pux", "*.1pif"],
  ["*.enpassdb", "1password*.sqlite*", "bitwarden_export*", "lastpass*.csv", "*passwords.csv", "logins.csv"],
  // Browsers' passwords and sessions.
  [
    "logins.json",
    "key3.db",
    "key4.db",
    "signons.sqlite",
    "cookies.sqlite*",
    "*.binarycookies",
    "login data*",
    "web data",
  ],
];

/** Templates and public halves, which look like the names above. */
const PUBLIC_NAMES = [
  ["*.example", "*.sample", "*.template", "*.tmpl", "*.dist", "*.defaults", "*.schema", "*.example.*", "*.sample.*"],
  ["example.env", "sample.env", "template.env", ".env?example", ".env?sample", ".env?template", "*.d.ts", "*.md"],
  ["*.pub", "public*.pem", "pub*key*.pem", "public.key", "*cert.pem", "*chain.pem", "ca.pem", "known_hosts*"],
  ["*.tfstate.lock.info", "authorized_keys*", "allowed_signers", "pubring.*", ".gpg-id", "*.schema.*"],
  // Keynote's documents end in `.key` too.
  ["*slides*.key", "*talk*.key", "*deck*.key", "*presentation*.key", "*keynote*.key", "*pitch*.key", "* *.key"],
];

/** Files, and folders whose every file counts, wherever they lie. */
const SECRET_PLACES = [
  [".ssh", ".gnupg", ".password-store", ".aws", ".azure", ".kube", ".docker/config.json", ".secrets", "git-crypt/keys"],
  [".config/gcloud", "sops/age", ".config/rclone", ".config/gh/hosts.yml", ".local/share/keyrings", ".pki/nssdb"],
  [".config/glab-cli/config.yml"],
  [".codex/auth.json", ".gemini/oauth_creds.json", "opencode/auth.json", ".config/github-copilot", ".config/hub"],
  [".qwen/oauth_creds.json", ".kimi-code/credentials", ".pi/agent/auth.json", ".cline/data/settings/providers.json"],
  ["composer/auth.json", ".composer/auth.json", "huggingface/token", ".kaggle/kaggle.json", "containers/auth.json"],
  ["library/keychains", "etc/shadow", "etc/gshadow", "etc/ssl/private", "etc/wireguard", "run/secrets"],
  [
    ".config/bitwarden",
    "bitwarden cli",
    ".config/1password",
    ".config/op",
    "share/kwalletd",
    "gopass/stores",
    ".passage",
  ],
  ["default/cookies", "network/cookies", "default/local extension settings"],
];
const PUBLIC_PLACES = [[".ssh/config", ".ssh/config.d", ".ssh/conf.d", ".kube/cache", ".kube/http-cache"]];

/** What people and editors add to the name of a copy: `.env~`, `.netrc.bak`, `.ssh-2024-01-31`, `secrets (1).json`. */
const COPY_MARK =
  /([^/])(?:\.~\d+~|[~#]|[-._ ]{1,3}(?:(?:bak|bkp?|backup|old|orig|saved?|prev|copy|new|tmp|sw[op]|gz)\d{0,14}|\(?\d[\d_t:-]{0,20}\)?))(?=\/|$|\.\w+$)/g;
const MOST_MARKS = 4;

/** The path in lower case, and the paths that it may be a copy of. */
const formsOf = remembered((path) => {
  const lower = path.toLowerCase();
  // Vim's swap file has a dot in front, and Emacs's auto-save file a `#`.
  const forms = [lower, lower.replace(/(^|\/)(?:\.(?=[^/]+\.sw[op]$)|#)/, "$1")];
  for (let marks = 0, last = forms; marks < MOST_MARKS; marks++) {
    last = [...new Set(last)].map((form) => form.replace(COPY_MARK, "$1")).filter((form) => !forms.includes(form));
    forms.push(...last);
  }
  return [...new Set(forms)];
});

function isNamed(names: readonly (readonly string[])[], places: typeof names, path: string): boolean {
  const isIn = (someNames: typeof names, somePlaces: typeof names) =>
    formsOf(path).some((form) => isNamedIn(someNames, basename(form)) || holdsPlace(somePlaces, form));
  return isIn(names, places) && !isIn(PUBLIC_NAMES, PUBLIC_PLACES);
}

/** Does the path alone say that the file, or the one that it is a copy of, holds keys, credentials or a tool's state? */
export const isSecretFile = (path: string): boolean =>
  isNamed([...DEPLOYED_NAMES, ...CREDENTIAL_NAMES], SECRET_PLACES, path);

export const isDeployedSecret = (path: string): boolean => isNamed(DEPLOYED_NAMES, [], path);

const HISTORY_NAMES = [
  [".*_history", ".*-history", ".history", ".histfile", ".zhistory", ".rhistory", ".dbshell", "fish_history"],
  [".*cli-history", "consolehost_history.txt", "*repl_history*", "history.sqlite*"],
];

/** A shell's or a REPL's. Passwords end up in these, in no form that could be told. */
export const isHistoryFile = (path: string): boolean =>
  isNamed(HISTORY_NAMES, [["atuin/history.db", ".bash_sessions", ".zsh_sessions"]], path);

/** The keys in these are made up, and published with the code. */
const SAMPLE_FOLDERS = [
  ["test", "tests", "__tests__", "spec", "testdata", "fixtures", "__fixtures__", "examples"],
  ["node_modules", "site-packages", "dist-packages"],
];

export const liesAmongSamples = (path: string): boolean => holdsPlace(SAMPLE_FOLDERS, path);
