import type { Data, Effect } from "../../model/effect.ts";
import type { JudgedTarget } from "../../model/target.ts";
import { databaseAt } from "../../programs/targets/addresses.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { isProduction, type TargetFinder } from "./find.ts";

/** A command, or one of its effects. */
export interface TargetStep {
  readonly invocation: Invocation;
  readonly effect?: Effect | undefined;
}

/** These reach the whole server, whichever database the client is in. */
const SERVER_WIDE = ["shutdown", "end-sessions", "flush", "drop-object"];

/** `shop` for `DROP DATABASE shop` and for `DROP TABLE shop.orders`. It may also be a schema's name. */
function databaseNamedBy({ loss, object = "" }: Data): string | undefined {
  if (loss === "drop-database") return object;
  const table = loss === "drop-column" ? object.replace(/\.[^.]*$/, "") : object;
  return /^([^.]+)\./.exec(table)?.[1];
}

/** The target of a statement. It may name another database than the one that its client is in. */
function reachedByStatement(data: Data, connected: JudgedTarget[], finder: TargetFinder): JudgedTarget[] {
  const named = databaseNamedBy(data);
  const other = named && !["public", "dbo", "main"].includes(named) ? databaseAt({ database: named }) : undefined;
  if (!other && !SERVER_WIDE.includes(data.loss)) return connected;
  const server = connected.filter(({ isThrowaway, standing }) => !isThrowaway || standing === "production");
  const database = other && finder.judge(other, true);
  return database && database.standing !== "other" ? [database, ...server] : server;
}

/** Where a step goes, the nearest target first. */
export async function routeOf({ invocation, effect }: TargetStep, finder: TargetFinder): Promise<JudgedTarget[]> {
  // The files that a tool writes are on the machine that it runs on.
  const reached = !effect || effect.kind === "data" ? await finder.reachedBy(invocation) : [];
  const own = effect?.kind === "data" ? reachedByStatement(effect, reached, finder) : reached;
  return [...own, ...(await finder.around(invocation))];
}

/** The production target on a route. One that is certain comes before a guess. */
export const productionOn = (route: JudgedTarget[]) =>
  route.find((each) => isProduction(each) && each.isCertain) ?? route.find(isProduction);
