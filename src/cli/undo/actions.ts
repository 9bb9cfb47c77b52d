import { counted } from "../../base/amounts.ts";
import { currentFolder } from "../../base/os/files.ts";
import { oneLine } from "../../base/text.ts";
import { openProbe } from "../../facts/probe.ts";
import { expireCopies } from "../../guard/copies/dropping/expiry.ts";
import { purge } from "../../guard/copies/dropping/sweep.ts";
import { DAYS_KEPT } from "../../guard/copies/limits.ts";
import { storeOf } from "../../guard/copies/store/layout.ts";
import { type Copy, copiesToList, entriesOf, readCopies } from "../../guard/copies/store/records.ts";
import { vaultFinder } from "../../guard/copies/store/vaults.ts";
import { undo } from "../../guard/copies/undo.ts";
import type { Caller } from "../../model/caller.ts";
import { loadPolicy } from "../../policy/load.ts";
import { asJson, describeFailures, describeFiles, describeList, describeUndo } from "./describe.ts";

const NONE = `There are no copies. One is kept for ${DAYS_KEPT} days when a line takes a file that exists nowhere else.`;

function findStore({ places }: Caller): string {
  const store = storeOf(places);
  if (!store) throw new Error("there are no copies, as neither HOME nor XDG_STATE_HOME is set.");
  return store;
}

async function sweptStore(caller: Caller): Promise<string> {
  await expireCopies(caller.places, Number.POSITIVE_INFINITY);
  return findStore(caller);
}

function copyNamed(store: string, id: string): Copy {
  const start = id.trim().toLowerCase();
  const [copy, another] = [...readCopies(store)].filter((each) => start && each.id.startsWith(start));
  if (!copy)
    throw new Error(`no copy has the ID "${oneLine(id)}". "secondlook undo --list" shows those that are left.`);
  if (another) throw new Error(`"${start}" is the start of several IDs. Give more of it.`);
  return copy;
}

export async function listCopies(caller: Caller, id: string | undefined, json: boolean): Promise<void> {
  const store = await sweptStore(caller);
  const named = id === undefined ? undefined : copyNamed(store, id);
  const copies = named ? [named] : copiesToList(store);
  if (json) console.log(JSON.stringify(copies.map(asJson)));
  else if (named) console.log(describeFiles(named));
  else console.log(copies.length > 0 ? describeList(copies) : NONE);
}

/** After an undo that was cut short, the next one finishes it instead of going back. */
function newestCopy(copies: readonly Copy[]): Copy {
  const [newest] = copies;
  if (!newest) throw new Error(`nothing to undo. ${NONE}`);
  return copies.find(({ id }) => id === newest.unfinishedUndo) ?? newest;
}

export async function putCopyBack(caller: Caller, id: string | undefined): Promise<void> {
  const store = await sweptStore(caller);
  const copies = copiesToList(store);
  const copy = id === undefined ? newestCopy(copies) : copyNamed(store, id);
  const missing = copy.parts.filter(({ entries }) => entries.length === 0).map(({ vault }) => oneLine(vault));
  if (entriesOf(copy).length === 0) throw new Error(`the copy is in ${missing.join(" and ")}, which is out of reach.`);

  const cwd = currentFolder();
  const report = undo(copy, {
    store,
    vaultOf: vaultFinder(store, openProbe(caller)),
    keepsCopies: (await loadPolicy(caller.places, "")).undo,
    unfinished: copies[0]?.unfinishedUndo === copy.id ? copies[0] : undefined,
    // It must come out newest even if the clock has been set back.
    time: Math.max(Date.now(), (copies[0]?.time ?? 0) + 1),
    cwd,
  });
  const older = copies.find(({ time }) => time < copy.time);
  const summary = describeUndo(copy, report, cwd, older);
  if (summary) console.log(summary);
  const failures = [
    ...report.failures.map(({ path, cause }) => `${path}: ${cause}`),
    ...missing.map((vault) => `what is kept in ${vault}, which is out of reach`),
  ];
  if (failures.length === 0) return;
  console.error(describeFailures(copy, failures));
  process.exitCode = 1;
}

export function purgeCopies(caller: Caller): void {
  const store = findStore(caller);
  const count = copiesToList(store).length;
  const outOfReach = purge(store);
  console.log(`Deleted ${counted(count, "copy", "copies")}.`);
  for (const vault of outOfReach) console.log(`If ${oneLine(vault)} still exists on another disk, delete it by hand.`);
}
