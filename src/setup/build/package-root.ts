import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** In the Debian package the CLI is compiled too, and the handlers lie beside it. */
export const isSystemPackage = import.meta.url.includes("/$bunfs/");

// The CLI's bundle lies in dist/cli, one folder less deep than this file.
const up = new URL(import.meta.url).pathname.endsWith(".ts") ? "../../.." : "../..";
const root = isSystemPackage
  ? join(dirname(process.execPath), "../share/secondlook")
  : fileURLToPath(new URL(up, import.meta.url));

/** A path inside this package. The Debian package has only `install/plugins`, `install/shell` and `dist/opencode`. */
export const inPackage = (path: string): string => join(root, path);
