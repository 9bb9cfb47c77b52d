import { matchesName } from "../../base/glob.ts";
import { isSecretFile } from "../../base/secrets/files.ts";
import type { Shown } from "../../model/shown.ts";
import type { Listing } from "../../syntax/shell/word.ts";

// This file is loaded for every line. It picks out the files that are worth a look inside.

const USUAL_NAMES = [".env", ".env.local", "a.env", "a.pem", "a.key", "id_rsa", "id_ed25519", "credentials"];

/** Most searches are for source files, and to repeat those would take time. */
const looksForSecrets = ({ names = [] }: Listing) =>
  names.some((pattern) => isSecretFile(pattern) || USUAL_NAMES.some((name) => matchesName(pattern, name)));

/** A token can be in any file that is named. */
export const mayShowSecret = ({ target: { search } }: Shown): boolean => !search || looksForSecrets(search);
