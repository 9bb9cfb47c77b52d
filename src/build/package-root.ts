import { fileURLToPath } from "node:url";

/** A path inside this package. The CLI's bundle lies in dist/cli, as deep as this file, so it holds there too. */
export const inPackage = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
