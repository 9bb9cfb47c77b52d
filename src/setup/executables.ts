import { accessSync, constants, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { inPackage, isSystemPackage } from "./build/package-root.ts";

export const HANDLER_NAMES = ["rules", "judge"] as const;
export type HandlerName = (typeof HANDLER_NAMES)[number];

export { isSystemPackage };

/** Where the handler that belongs to this CLI is, or will be once `obtainHandler` has built it. */
export const handlerPath = (name: HandlerName): string =>
  join(isSystemPackage ? dirname(process.execPath) : inPackage("dist"), `secondlook-${name}`);

/** A file to copy the handler from. The npm package holds no machine's binaries, so the first call compiles it. */
export async function obtainHandler(name: HandlerName): Promise<string> {
  const usual = handlerPath(name);
  if (isSystemPackage || existsSync(usual)) return usual;
  const outfile = isWritable(inPackage("")) ? usual : join(folderUntilExit(), `secondlook-${name}`);
  console.error(`Building secondlook-${name} for this machine...`);
  const { buildHandler } = await import("./build/handler.ts");
  await buildHandler(name, outfile);
  return outfile;
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function folderUntilExit(): string {
  const folder = mkdtempSync(join(tmpdir(), "secondlook-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
