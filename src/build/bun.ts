import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { inPackage } from "./package-root.ts";

const PLATFORM = `@oven/bun-${process.platform}-${process.arch.replace("arm64", "aarch64")}`;
// Bun's install script moves the program out of the platform's package. Where scripts are off, it stays.
const BUN_FILES = ["bun/bin/bun.exe", `${PLATFORM}/bin/bun`, `${PLATFORM}-musl/bin/bun`];

const COMPILE_FLAGS = [
  "--compile",
  "--aot",
  "--trim",
  // Hooks start in untrusted folders, whose .env and bunfig.toml must not configure the guard or run code in it.
  "--no-compile-autoload-dotenv",
  "--no-compile-autoload-bunfig",
  // With no way left to run code that is not compiled in, the means to do so are trimmed too.
  "--disallow-code-generation-from-strings=strict",
  "--define=process.getBuiltinModule=require",
];

/** The pinned Bun, if it is installed and runs on this machine. */
export async function findBun(): Promise<string | undefined> {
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

/** The executable's bytes. */
export async function compileWithBun(bun: string, entry: string): Promise<Uint8Array> {
  const folder = mkdtempSync(join(tmpdir(), "secondlook-build-"));
  const outfile = join(folder, "program");
  try {
    await execa(bun, ["build", ...COMPILE_FLAGS, entry, "--outfile", outfile], { cwd: inPackage("") });
    return readFileSync(outfile);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
