// Builds dist/secondlook_VERSION_ARCH.deb, which needs no Node.
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { execa } from "execa";
import manifest from "../../package.json" with { type: "json" };
import { writeAtomically } from "../../src/base/os/write-atomically.ts";
import { createProgram } from "../../src/cli/program.ts";
import { type Compile, findCompiler } from "../../src/setup/build/bun.ts";
import { inPackage } from "../../src/setup/build/package-root.ts";
import { inScratchFolder } from "../../src/setup/scratch.ts";
import { bashCompletion, fishCompletion, zshCompletion } from "./completions.ts";
import { copyright } from "./copyright.ts";
import { manual } from "./manual.ts";
import { layOutPrograms } from "./programs.ts";

async function generatedFiles(): Promise<Record<string, string | Uint8Array>> {
  const program = createProgram();
  return {
    "usr/share/man/man1/secondlook.1.gz": gzipSync(manual(program), { level: 9 }),
    "usr/share/bash-completion/completions/secondlook": bashCompletion(program),
    "usr/share/zsh/vendor-completions/_secondlook": zshCompletion(program),
    "usr/share/fish/vendor_completions.d/secondlook.fish": fishCompletion(program),
    "usr/share/doc/secondlook/copyright": await copyright(),
  };
}

async function buildPackage(compile: Compile, tree: string): Promise<string> {
  const run = execa({ cwd: tree });
  await layOutPrograms(compile, tree);
  for (const [path, content] of Object.entries(await generatedFiles())) writeAtomically(join(tree, path), content);

  const architecture = (await run`dpkg --print-architecture`).stdout;
  const fields: Record<string, string> = {
    version: manifest.version,
    architecture,
    // Without SSE4.2 the programs die at once. This package, of isa-support, refuses to install on such a machine.
    processor: architecture === "amd64" ? ", sse4.2-support" : "",
    size: String(Number.parseInt((await run`du -sk usr`).stdout, 10)),
  };
  const control = readFileSync(inPackage("scripts/deb/control"), "utf8");
  writeAtomically(
    join(tree, "DEBIAN/control"),
    control.replace(/\{(\w+)\}/g, (_, name) => fields[name] ?? ""),
  );

  const deb = inPackage(`dist/secondlook_${fields.version}_${fields.architecture}.deb`);
  await run`chmod -R u=rwX,go=rX .`;
  await run`dpkg-deb --root-owner-group -Zxz -z1 --build . ${deb}.tmp`;
  renameSync(`${deb}.tmp`, deb);
  return deb;
}

const compile = await findCompiler();
if (!compile) throw new Error("The Debian package is compiled with Bun, which does not run here.");
console.log(await inScratchFolder((tree) => buildPackage(compile, tree)));
