import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { execa } from "execa";
import { inScratchFolder } from "../scratch.ts";
import { inPackage } from "./package-root.ts";

const PLATFORM = `@oven/bun-${process.platform}-${process.arch.replace("arm64", "aarch64")}`;
// Bun's install script moves the program out of the platform's package. Where scripts are off, it stays.
const BUN_FILES = ["bun/bin/bun.exe", `${PLATFORM}/bin/bun`, `${PLATFORM}-musl/bin/bun`];

const COMPILE = [
  ...["build", "--compile", "--trim", "--conditions=bundled"],
  // Hooks start in untrusted folders, whose .env and bunfig.toml must not configure the guard or run code in it.
  ...["--no-compile-autoload-dotenv", "--no-compile-autoload-bunfig"],
  // Bun then sees which of Node's modules are used, and trims the others.
  "--define=process.getBuiltinModule=import.meta.require",
];

/** Returns the executable's bytes. */
export type Compile = (entry: string, ...flags: string[]) => Promise<Uint8Array>;

async function findBun() {
  for (const file of BUN_FILES) {
    try {
      const bun = createRequire(import.meta.url).resolve(file);
      await execa(bun, ["--version"]);
      return bun;
    } catch {
      // Try the next.
    }
  }
  return undefined;
}

/** The pinned Bun's compiler, if it is installed and runs on this machine. */
export async function findCompiler(): Promise<Compile | undefined> {
  const bun = await findBun();
  if (!bun) return undefined;
  return (entry, ...flags) =>
    inScratchFolder(async (folder) => {
      const outfile = join(folder, "program");
      await execa(bun, [...COMPILE, ...flags, entry, "--outfile", outfile], { cwd: inPackage("") });
      return readFileSync(outfile);
    });
}
