import { matchesName } from "../../base/glob.ts";
import { followLinks } from "../../base/os/links.ts";
import { basename } from "../../base/paths.ts";
import { isSecretFile } from "../../base/secrets/files.ts";
import { nameOf } from "../../model/known-paths.ts";
import { ENVIRONMENT, type Shown } from "../../model/shown.ts";
import type { Listing } from "../../syntax/shell/word.ts";

// This file is loaded for every line. It picks out the files that are worth a look inside.

/** `deploy_key`, `shop-1a2b.json`: only their content tells whether they are keys. */
export const mayHideKey = (path: string): boolean => !basename(path).includes(".") || /\.(?:json|txt)$/.test(path);

const USUAL_NAMES = [".env", ".env.local", "a.env", "a.pem", "a.key", "id_rsa", "id_ed25519", "credentials"];

/** Most searches are for source files, and to repeat those would take time. */
const looksForSecrets = ({ names = [] }: Listing) =>
  names.some((pattern) => isSecretFile(pattern) || USUAL_NAMES.some((name) => matchesName(pattern, name)));

export function mayShowSecret({ target, excerpts: [first] }: Shown): boolean {
  const path = nameOf(target);
  if (target.search) return looksForSecrets(target.search);
  if (target.word.kind === "glob" || path.startsWith(ENVIRONMENT) || first?.inFolders) return true;
  return mayHideKey(path) || isSecretFile(path) || (path.startsWith("/") && isLinkToSecret(path));
}

function isLinkToSecret(path: string): boolean {
  const real = followLinks(path);
  return real !== path && isSecretFile(real);
}
