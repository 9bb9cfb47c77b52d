import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gunzipSync } from "node:zlib";
import { attempt } from "../../src/base/attempt.ts";
import type { Sandbox } from "./sandbox.ts";

const NOT_THE_USERS = /\/(?:\.git|\.local\/state\/secondlook)\//;

/** The content of each file, by its path from the home folder. */
export function contentsOf({ home }: Sandbox, junk?: string): Map<string, Buffer> {
  const paths = readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => !NOT_THE_USERS.test(path) && !(junk && new RegExp(junk).test(path)));
  return new Map(paths.map((path) => [relative(home, path), readFileSync(path)]));
}

/** The files whose earlier content no file and no git object holds any more. */
export async function lostSince(before: ReadonlyMap<string, Buffer>, box: Sandbox): Promise<string[]> {
  const { stdout } = await box.run("sh", "-c", "git cat-file --batch-all-objects --batch | base64");
  const files = [...contentsOf(box).values()].flatMap((bytes) => [bytes, attempt(() => gunzipSync(bytes)) ?? bytes]);
  const holders = [...files, Buffer.from(stdout, "base64")];
  return [...before].filter(([, bytes]) => !holders.some((holder) => holder.includes(bytes))).map(([path]) => path);
}
