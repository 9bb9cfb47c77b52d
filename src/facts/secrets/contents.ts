import { matchesName } from "../../base/glob.ts";
import { basename } from "../../base/paths.ts";
import { isSecretFile } from "../../base/secrets/files.ts";
import { isSecretSetting, settingsIn } from "../../base/secrets/settings.ts";
import type { Excerpt } from "../../model/shown.ts";

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY|^PuTTY-User-Key-File|^AGE-SECRET-KEY-/m;
/** A key by itself, or a service account's. Other files only quote one. */
const KEY_FILE = /^\s*-----BEGIN [A-Z ]*PRIVATE KEY|"private_key": ?"-----BEGIN/;
const PUBLIC_PART = /-----BEGIN [A-Z\d ]*(?:CERTIFICATE|PUBLIC KEY|PARAMETERS|CRL)|^(?:ssh|ecdsa)-[\w-]+ AAAA/m;

/** Files that may hold secrets among other things, or none. Any other of the secret files is one as a whole. */
const MIXED_NAMES = [
  [".env*", "*.env", ".dev.vars", ".flaskenv", "*.tfvars", "*.tfstate*"],
  [".npmrc", ".pypirc", ".s3cfg", ".boto", "*config"],
  ["*.json", "*.y*ml", "*.toml", "*.cnf", "*.conf", "*.ini", "*.properties", "*.ovpn", "*.log", "config_*", "rc"],
  ["*.js", "*.ts", "*.py", "*.rb", "*.go", "*.rs", "*.sh", "*.c", "*.h"],
].flat();

/** These lie among keys, and hold none. */
const HARMLESS_PLACES = [
  "*/.ssh/authorized_keys*",
  "*/.ssh/allowed_signers",
  "*/.ssh/config*",
  "*/.gnupg/pubring*",
  "*/.gpg-id",
];

export const isHarmless = (path: string): boolean => HARMLESS_PLACES.some((pattern) => matchesName(pattern, path));

export const isMixed = (path: string): boolean =>
  MIXED_NAMES.some((pattern) => matchesName(pattern, basename(path).toLowerCase()));

/** The lines of a file that give a secret away. */
export function secretLinesIn(path: string, text: string): string[] {
  if (!isSecretFile(path) && !KEY_FILE.test(text)) return [];
  const lines = text.split("\n").filter((line) => line.trim());
  if (isMixed(path)) return lines.filter((line) => PRIVATE_KEY.test(line) || settingsIn(line).some(isSecretSetting));
  return PUBLIC_PART.test(text) && !PRIVATE_KEY.test(text) ? [] : lines;
}

/** Whether a line gets through a filter. */
export function picks({ holding, ignoresCase }: Excerpt, line: string): boolean {
  const fold = (text: string) => (ignoresCase ? text.toLowerCase() : text);
  return holding?.some((text) => fold(line).includes(fold(text))) ?? true;
}
