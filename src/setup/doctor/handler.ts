import { basename } from "node:path";
import { statIfPresent } from "../../base/os/files.ts";
import type { Places } from "../../base/os/places.ts";
import { HANDLER_NAMES, type HandlerName } from "../executables.ts";
import { isStale } from "../handlers.ts";
import { fail, type Result } from "./check.ts";

/** Which of our handlers a path names, if either. */
export const handlerNameOf = (path: string): HandlerName | undefined =>
  HANDLER_NAMES.find((name) => basename(path) === `secondlook-${name}`);

/** What is wrong with the copy of a handler at `path`. `reinstall` is the command that repairs it. */
export function checkHandlerFile(name: HandlerName, path: string, places: Places, reinstall: string): Result[] {
  const problem = (what: string) => [fail({ text: `The handler ${path} ${what}.`, fix: `run \`${reinstall}\`` })];
  const stats = statIfPresent(path);
  if (!stats?.isFile()) return problem("is missing");
  if (!(stats.mode & 0o111)) return problem("is not executable");
  return isStale(name, path, places) ? problem("is stale: it is not this secondlook's build") : [];
}
