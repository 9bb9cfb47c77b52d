import { accessSync, constants, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { inPackage, isSystemPackage } from "./build/package-root.ts";

export const HANDLER_NAMES = ["rules", "judge"] as const;
export type HandlerName = (typeof HANDLER_NAMES)[number];

/** Which of our handlers a path names, if either. */
export const handlerNameOf = (path: string): HandlerName | undefined =>
  HANDLER_NAMES.find((name) => basename(path) === `secondlook-${name}`);

/** Where the handler that belongs to this CLI is, or will be once `obtainHandler` has built it. */
export const handlerPath = (name: HandlerName): string =>
  join(isSystemPackage ? dirname(process.execPath) : inPackage("dist"), `secondlook-${name}`);

/** Holds the builds when the package's own folder cannot. */
let temporaryFolder: string | undefined;

/** A file to copy the handler from. The npm package holds no machine's binaries, so the first call compiles it. */
export async function obtainHandler(name: HandlerName): Promise<string> {
  if (isSystemPackage || existsSync(handlerPath(name))) return handlerPath(name);
  if (!isWritable(inPackage(""))) temporaryFolder ??= folderUntilExit();
  const outfile = temporaryFolder ? join(temporaryFolder, `secondlook-${name}`) : handlerPath(name);
  if (existsSync(outfile)) return outfile;
  console.error(`Building secondlook-${name} for this machine...`);
  const { buildHandler } = await import("./build/handler.ts");
  await buildHandler(name, outfile);
  return outfile;
}

export function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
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
