import { cpSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../src/base/os/write-atomically.ts";
import type { Compile } from "../../src/setup/build/bun.ts";
import { inPackage } from "../../src/setup/build/package-root.ts";
import { HANDLER_NAMES } from "../../src/setup/executables.ts";

const COPIED = {
  "install/plugins": "usr/share/secondlook/install/plugins",
  "install/shell": "usr/share/secondlook/install/shell",
  "dist/opencode": "usr/share/secondlook/dist/opencode",
  docs: "usr/share/doc/secondlook/docs",
  "README.md": "usr/share/doc/secondlook/README.md",
  "scripts/deb/prerm": "DEBIAN/prerm",
  // The terminal's AppArmor profile lets it start what lies directly in /usr/bin.
  ...Object.fromEntries(HANDLER_NAMES.map((name) => [`dist/secondlook-${name}`, `usr/bin/secondlook-${name}`])),
};

/** Puts the package's programs, and the files that they read, into `tree`. Returns the CLI's path. */
export async function layOutPrograms(compile: Compile, tree: string): Promise<string> {
  for (const [from, to] of Object.entries(COPIED)) cpSync(inPackage(from), join(tree, to), { recursive: true });
  const cli = join(tree, "usr/bin/secondlook");
  // Compiled ahead of time like the handlers, the CLI would be nearly three times the size.
  writeAtomically(cli, await compile("src/cli/main.ts", "--minify", "--keep-names"), 0o755);
  return cli;
}
