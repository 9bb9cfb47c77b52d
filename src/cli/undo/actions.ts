import { createInterface } from "node:readline/promises";
import { counted } from "../../base/amounts.ts";
import { currentFolder } from "../../base/os/files.ts";
import { allPids, filesOpenIn } from "../../base/os/processes.ts";
import { isAtOrInside } from "../../base/paths.ts";
import { oneLine } from "../../base/text.ts";
import { openProbe } from "../../facts/probe.ts";
import { dropEverywhere } from "../../guard/afterwards/doomed.ts";
import { lookAtAll } from "../../guard/afterwards/earlier.ts";
import { dropFromMirrors, mirroredIn } from "../../guard/checkpoints/expire.ts";
import { expireCopies } from "../../guard/copies/dropping/expiry.ts";
import { purge } from "../../guard/copies/dropping/sweep.ts";
import { type Due, findDue } from "../../guard/copies/due.ts";
import { DAYS_KEPT } from "../../guard/copies/limits.ts";
import { removeUnusedContents } from "../../guard/copies/store/contents.ts";
import { storeOf } from "../../guard/copies/store/layout.ts";
import { handOver } from "../../guard/copies/store/owner.ts";
import { entriesOf, readCopies, removeCopy } from "../../guard/copies/store/records.ts";
import { vaultFinder } from "../../guard/copies/store/vaults.ts";
import { undo } from "../../guard/copies/undo.ts";
import type { Caller } from "../../model/caller.ts";
import { loadPolicy } from "../../policy/load.ts";
import { belongingTo, type Choice, hasTaken, holdsPath, named, realPathOf } from "./choose.ts";
import {
  asJson,
  describeChanged,
  describeFailures,
  describeFiles,
  describeList,
  describeUndo,
  type Listed,
  listOf,
} from "./describe.ts";
import { describeDiff } from "./diff.ts";

const NONE = `There are no copies. One is kept for ${DAYS_KEPT} days when a line takes a file that exists nowhere else.`;
const MOST_OTHERS_SHOWN = 5;

function findStore({ places }: Caller): string {
  const store = storeOf(places);
  if (!store) throw new Error("there are no copies, as neither HOME nor XDG_STATE_HOME is set.");
  return store;
}

/** Every line that is still open is looked at first, so that what it has taken is in its copy. */
async function lookedAt(store: string, caller: Caller): Promise<Listed[]> {
  await expireCopies(caller, Number.POSITIVE_INFINITY);
  const open = new Set((await lookAtAll(store, caller)).map(({ id }) => id));
  const copies = readCopies(store);
  handOver(
    store,
    copies.flatMap(({ vaults }) => vaults),
  );
  return copies.map((copy) => ({ ...copy, isOpen: open.has(copy.id) }));
}

const isWorthListing = (copy: Listed) => copy.isDamaged || entriesOf(copy).length > 0;

export async function listCopies(caller: Caller, name: string | undefined, json: boolean): Promise<void> {
  const all = await lookedAt(findStore(caller), caller);
  const { copy, path } = name === undefined ? {} : named(all, name, currentFolder());
  let copies = copy ? [copy] : all.filter(isWorthListing);
  if (path) copies = all.filter((each) => holdsPath(each, path));
  if (json) console.log(JSON.stringify(copies.map(asJson)));
  else if (copy && !path) console.log(describeFiles(copy));
  else console.log(copies.length > 0 ? describeList(copies) : NONE);
}

/** The newest copy of this project. After an undo that was cut short, the next one finishes it instead of going back. */
function newestHere(copies: readonly Listed[], isHere: (copy: Listed) => boolean): Choice {
  // A damaged copy may have had files anywhere.
  const newest = copies.find((copy) =>
    copy.isDamaged ? entriesOf(copy).length === 0 || isHere(copy) : hasTaken(copy) && isHere(copy),
  );
  if (newest?.isDamaged) {
    throw new Error(
      `the newest copy, ${newest.id}, is damaged. To put back what is left of it, or an older one, give an ID:\n${describeList(copies.slice(0, MOST_OTHERS_SHOWN))}`,
    );
  }
  if (newest) return { copy: copies.find(({ id }) => id === newest.unfinishedUndo) ?? newest };
  const others = copies.filter(isWorthListing).slice(0, MOST_OTHERS_SHOWN);
  if (others.length === 0) throw new Error(`nothing to undo. ${NONE}`);
  throw new Error(`nothing to undo in this project. To put another copy back, give its ID:\n${describeList(others)}`);
}

async function mayReplace(changed: readonly Due[], cwd: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return false;
  const keyboard = createInterface({ input: process.stdin, output: process.stdout });
  console.log(`These have changed since that line:\n${listOf(changed, cwd)}`);
  // Ctrl-C and Ctrl-D mean no.
  const answer = await keyboard.question("Replace them too? What is there now is kept. [y/N] ").catch(() => "");
  keyboard.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

/** A program that has a database open goes on with the file that it opened, and not with the one that is put back. */
function stillOpen(due: readonly Due[]): string[] {
  const databases = due.filter(({ isDatabase }) => isDatabase).map(({ path }) => path);
  return (databases.length > 0 ? allPids() : []).flatMap((pid) => {
    const open = new Set(filesOpenIn(pid).map((path) => path.replace(/ \(deleted\)$/, "")));
    return databases
      .filter((path) => open.has(path))
      .map(
        (path) =>
          `${oneLine(path)} is still open in process ${pid}. Restart that program, or it will not see the restored database.`,
      );
  });
}

export async function putCopyBack(
  caller: Caller,
  name: string | undefined,
  how: { diff?: boolean; yes?: boolean },
): Promise<void> {
  const [store, cwd] = [findStore(caller), currentFolder()];
  const copies = await lookedAt(store, caller);
  // A folder that the line has deleted still has its name in the shell.
  const isHere = belongingTo(cwd || (caller.env.PWD ?? ""), caller);
  const { copy, path } = name === undefined ? newestHere(copies, isHere) : named(copies, name, cwd);
  const missing = copy.parts.filter(({ entries }) => entries.length === 0).map(({ vault }) => oneLine(vault));
  const trouble = copy.isDamaged ? "damaged" : "out of reach";
  if (entriesOf(copy).length === 0) throw new Error(`the copy is in ${missing.join(" and ")}, and is ${trouble}.`);

  const due = findDue(copy, path);
  if (how.diff && due.length > 0) return console.log(describeDiff(due, cwd));
  const changed = due.filter(({ hasChangedSince }) => hasChangedSince);
  const spared = changed.length === 0 || how.yes || (await mayReplace(changed, cwd)) ? [] : changed;
  const chosen = due.filter((each) => !spared.some((other) => isAtOrInside(each.path, other.path)));
  const report = undo(copy, chosen, {
    store,
    vaultOf: vaultFinder(store, openProbe(caller)),
    keepsCopies: (await loadPolicy(caller.places, "")).undo,
    unfinished: copies.find(({ unfinishedUndo }) => unfinishedUndo === copy.id),
    cwd,
  });
  handOver(store, copy.vaults);
  const isOlder = (each: Listed) => hasTaken(each) && (path ? holdsPath(each, path) : isHere(each));
  const older = copies.slice(copies.indexOf(copy) + 1).find(isOlder);
  const summary = chosen.length === 0 && spared.length > 0 ? "" : describeUndo(copy, report, cwd, older);
  for (const text of [summary, ...stillOpen(chosen)]) if (text) console.log(text);

  const failures = [
    ...report.failures.map(({ path, cause }) => `${path}: ${cause}`),
    ...missing.map((vault) => `what is kept in ${vault}, which is ${trouble}`),
  ];
  if (spared.length > 0) console.error(describeChanged(name ?? copy.id, spared, cwd));
  if (failures.length > 0) console.error(describeFailures(copy, failures));
  if (spared.length + failures.length > 0) process.exitCode = 1;
}

async function purgeOne(store: string, caller: Caller, name: string): Promise<string> {
  const copies = await lookedAt(store, caller);
  const path = realPathOf(name, currentFolder());
  const isMirrored =
    name !== "" && mirroredIn(store).some((entry) => entry.kind === "file" && isAtOrInside(entry.path, path));
  const choice = isMirrored ? undefined : named(copies, name, currentFolder());
  if (!choice || choice.path) {
    dropEverywhere(store, [path]);
    return `Deleted every kept version of ${oneLine(name)}.`;
  }
  const { id, vaults } = choice.copy;
  const contents = new Map(entriesOf(choice.copy).map((entry) => [entry.path, entry.kind === "file" && entry.hash]));
  removeCopy(store, id, vaults);
  removeUnusedContents(vaults);
  dropFromMirrors(store, (entry) => entry.kind === "file" && contents.get(entry.path) === entry.hash);
  return `Deleted the copy ${id}.`;
}

export async function purgeCopies(caller: Caller, name: string | undefined): Promise<void> {
  const store = findStore(caller);
  if (name !== undefined) {
    console.log(await purgeOne(store, caller, name));
    return handOver(store);
  }
  const count = readCopies(store).length;
  const outOfReach = purge(store);
  console.log(`Deleted ${counted(count, "copy", "copies")}.`);
  for (const vault of outOfReach) console.log(`If ${oneLine(vault)} still exists on another disk, delete it by hand.`);
}
