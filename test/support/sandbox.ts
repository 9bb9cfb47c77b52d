import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { findPlaces } from "../../src/base/os/places.ts";

/** A throwaway home, system root and project for one test. */
export function sandbox() {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "secondlook-")));
  onTestFinished(() => rmSync(base, { recursive: true, force: true }));
  const [home, systemRoot, project] = [join(base, "home"), join(base, "root"), join(base, "home/project")];
  for (const folder of [systemRoot, project]) mkdirSync(folder, { recursive: true });
  const env = { HOME: home, PATH: process.env.PATH };

  /** Writes a file, making its folders. A relative path is taken from the project. */
  const write = (path: string, content: string | Uint8Array, mode = 0o644) => {
    const file = path.startsWith("/") ? path : join(project, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode });
    return file;
  };
  return { base, home, systemRoot, project, env, places: findPlaces(env, systemRoot), write };
}
