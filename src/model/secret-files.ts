import { holdsPlace, isNamedIn } from "../base/glob.ts";
import { basename } from "../base/paths.ts";

// Patterns are in lower case, and `*` is any text.

const SECRET_NAMES = [
  [".env", ".env.*", ".env-*", ".env_*", "*.env", ".envrc", ".dev.vars", ".flaskenv"],
  ["id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "ssh_host_*_key", "*.pem", "*.key", "*.ppk", "*.p8"],
  ["*.p12", "*.pfx", "*.jks", "*.keystore", "*.keytab"],
  ["*.kdbx", "*.keychain", "*.keychain-db", "*.ovpn", "wallet.dat"],
  [".netrc", ".npmrc", ".pypirc", ".pgpass", ".my.cnf", ".git-credentials", ".htpasswd", ".s3cfg", ".boto"],
  [".vault-token", ".vault_pass*", ".vault-pass*", "kubeconfig", "*.kubeconfig", "kubeconfig.y*ml"],
  ["credentials", ".credentials", "*credentials.json", "credentials.toml", "credentials.y*ml", "credentials.csv"],
  ["credentials.tfrc.json", "client_secret*.json", "service?account*.json", "serviceaccount*.json", "*_accesskeys.csv"],
  [".secrets", "*.secret", "secrets.json", "secrets.toml", "secrets.y*ml", "secrets.txt", "passwords.txt"],
  ["*.tfstate", "*.tfstate.*", "terraform.tfvars", "*.auto.tfvars", "secret*.tfvars"],
];

/** Templates and public halves, which look like the names above. */
const PUBLIC_NAMES = [
  ["*.example", "*.sample", "*.template", "*.tmpl", "*.dist", "*.defaults", "*.schema", "*.example.*", "*.sample.*"],
  ["example.env", "sample.env", "template.env", ".env?example", ".env?sample", ".env?template", "*.d.ts", "*.md"],
  ["*.pub", "public*.pem", "pub*key*.pem", "public.key", "*cert.pem", "*chain.pem", "ca.pem", "known_hosts*"],
  ["*.tfstate.lock.info", "authorized_keys*"],
  // Keynote's documents end in `.key` too.
  ["*slides*.key", "*talk*.key", "*deck*.key", "*presentation*.key", "*keynote*.key", "*pitch*.key", "* *.key"],
];

/** Files, and folders whose every file counts, wherever they lie. */
const SECRET_PLACES = [
  [".ssh", ".gnupg", ".password-store", ".aws", ".azure", ".kube/config", ".docker/config.json", ".secrets"],
  [".config/gcloud", ".config/sops/age", ".config/rclone", ".config/gh/hosts.yml", ".local/share/keyrings"],
  [".codex/auth.json", ".gemini/oauth_creds.json", "opencode/auth.json", ".config/github-copilot", ".config/hub"],
  ["composer/auth.json", ".composer/auth.json", "huggingface/token", ".kaggle/kaggle.json", "containers/auth.json"],
  ["library/keychains", "etc/shadow", "etc/gshadow", "etc/ssl/private", "etc/wireguard"],
];

/** Does the path's name say that the file holds keys, credentials or a tool's state? No copy is ever kept of one. */
export function isSecretFile(path: string): boolean {
  const lower = path.toLowerCase();
  const name = basename(lower);
  if (lower.endsWith(".ssh/config")) return false;
  return (isNamedIn(SECRET_NAMES, name) || holdsPlace(SECRET_PLACES, lower)) && !isNamedIn(PUBLIC_NAMES, name);
}

const KEY_ENDINGS = ["", "json", "txt", "asc", "priv", "private", "bak", "old"];

/** Whether a file of this name is worth opening to see if it `startsAsKey`. */
export const mayBeKey = (path: string): boolean => KEY_ENDINGS.includes(/[^/]\.(\w+)$/.exec(path)?.[1] ?? "");

/** A private key, or a service account's file. Source that only holds one, as a test may, is neither. */
export const startsAsKey = (text: string): boolean =>
  /^(?:-----BEGIN [A-Z ]*PRIVATE KEY|PuTTY-User-Key-File-)|^\{[^{]*"private_key": *"-----BEGIN/.test(text);
