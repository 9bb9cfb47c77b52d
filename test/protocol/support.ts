import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import type { sandbox } from "../support/sandbox.ts";

type Sandbox = ReturnType<typeof sandbox>;
export const PROTOCOL = fileURLToPath(new URL("../../protocol", import.meta.url));

/** The command line of a handler written with the package. */
export function bundled(box: Sandbox, contents: string): [string, string] {
  const outfile = `${box.base}/handler.mjs`;
  const alias = { "@secondlook/protocol": `${PROTOCOL}/src` };
  const stdin = { contents, resolveDir: PROTOCOL, loader: "ts" } as const;
  buildSync({ stdin, outfile, alias, absWorkingDir: PROTOCOL, bundle: true, platform: "node", format: "esm" });
  return [process.execPath, outfile];
}

export const script = (body: string) => ["/bin/sh", "-c", body];
export const replying = (reply: unknown) => ["/bin/sh", "-c", 'printf %s "$0"', JSON.stringify(reply)];
