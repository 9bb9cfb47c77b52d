import { followLinks } from "../../base/os/links.ts";
import { nameOf } from "../../model/known-paths.ts";
import { isSecretFile } from "../../model/secret-files.ts";
import type { Shown } from "../../model/shown.ts";
import { basename } from "../../syntax/shell/word.ts";

// This file is loaded for every line. It picks out the files that are worth a look inside.

/** `deploy_key`, `keys/staging`: only their content tells whether they are keys. */
export const mayBeKey = (path: string): boolean =>
  !basename(path).includes(".") && /key|rsa|ed25519|ssh|identity|deploy/i.test(path.split("/").slice(-2).join("/"));

export function mayShowSecret({ target, excerpts: [first] }: Shown): boolean {
  const path = nameOf(target);
  if (target.word.kind === "glob" || first?.inFolders) return true;
  return mayBeKey(path) || isSecretFile(path) || (path.startsWith("/") && isLinkToSecret(path));
}

function isLinkToSecret(path: string): boolean {
  const real = followLinks(path);
  return real !== path && isSecretFile(real);
}
