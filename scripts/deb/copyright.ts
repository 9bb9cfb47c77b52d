import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { inPackage } from "../../src/setup/build/package-root.ts";

const BUN = `The programs contain the Bun runtime (MIT), which links JavaScriptCore (LGPL-2, see
/usr/share/common-licenses/LGPL-2) and other libraries. Their sources and licences: https://bun.com/docs/project/license
They also contain code of the packages below.`;

interface Dependency {
  readonly pkgid: string;
  readonly path: string;
  readonly license?: string;
}

function notice({ pkgid, path, license }: Dependency): string {
  const file = readdirSync(path).find((name) => /^licen[cs]e/i.test(name));
  return `${pkgid}\n\n${file ? readFileSync(join(path, file), "utf8") : `License: ${license}\n`}`;
}

/** Our licence, and those of the libraries that are compiled in. */
export async function copyright(): Promise<string> {
  const { stdout } = await execa("npm", ["query", ".prod:not(:root, .workspace, .optional)"], { cwd: inPackage("") });
  const dependencies: Dependency[] = JSON.parse(stdout);
  return [readFileSync(inPackage("LICENSE"), "utf8"), `${BUN}\n`, ...dependencies.map(notice)].join("\n-----\n\n");
}
