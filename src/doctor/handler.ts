import { basename } from "node:path";
import { HANDLER_NAMES, type HandlerName } from "../cli/executables.ts";
import { isStale } from "../install/handlers.ts";
import { statIfPresent } from "../system/files.ts";
import type { Places } from "../system/places.ts";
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
