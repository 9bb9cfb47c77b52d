import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { namesIn, onDisk } from "../../../src/base/os/file-names.ts";
import { analyse } from "../../../src/engine/analyse.ts";
import { openProbe } from "../../../src/facts/probe.ts";
import { findDue } from "../../../src/guard/copies/due.ts";
import { keepCopies } from "../../../src/guard/copies/safety-net.ts";
import { storeOf } from "../../../src/guard/copies/store/layout.ts";
import { type Copy, readCopies } from "../../../src/guard/copies/store/records.ts";
import { vaultFinder } from "../../../src/guard/copies/store/vaults.ts";
import { undo } from "../../../src/guard/copies/undo.ts";
import type { Caller } from "../../../src/model/caller.ts";
import type { AtStake, Finding } from "../../../src/model/finding.ts";
import { DEFAULT_POLICY } from "../../../src/policy/policy.ts";
import { guarded } from "../../support/guard.ts";
import type { PolicyTexts } from "../../support/policy.ts";

/** All that lies below a folder, by relative path, in a form that two trees can be compared by. */
export function snapshot(folder: string, prefix = ""): Record<string, string> {
  const found: Record<string, string> = {};
  for (const name of namesIn(folder)) {
    const path = onDisk(`${folder}/${name}`);
    const stats = lstatSync(path);
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) found[prefix + name] = `link ${readlinkSync(path, "latin1")}`;
    else if (stats.isFile())
      found[prefix + name] = `${mode} ${Math.round(stats.mtimeMs / 1000)} ${readFileSync(path, "latin1")}`;
    else
      Object.assign(found, { [prefix + name]: `folder ${mode}` }, snapshot(`${folder}/${name}`, `${prefix}${name}/`));
  }
  return found;
}

/** Every byte in a store, as text. */
export const bytesIn = (store: string): string =>
  lstatSync(store, { throwIfNoEntry: false }) ? Object.values(snapshot(store)).join("\n") : "";

interface KeepOptions extends Partial<Pick<AtStake, "change" | "except">> {
  readonly command?: string;
  readonly caller?: Partial<Caller>;
  readonly verdict?: Finding["verdict"];
  readonly undo?: boolean;
}

/** A sandbox with a store, and ways to work it without going through the rules. */
export function withStore(texts: PolicyTexts = {}) {
  const box = guarded(texts);
  const store = storeOf(box.places) as string;
  const absolute = (path: string) => (path.startsWith("/") ? path : `${box.project}/${path}`);
  const person: Caller = { audience: "shell", host: "test", places: box.places, env: box.env };

  /** Hands the store a finding that asks if these paths get no copy. */
  async function keep(paths: string[], options: KeepOptions = {}) {
    const { command = "true", change = "deleted", verdict = "allow", except = [], undo = true } = options;
    const atStake = { paths: paths.map(absolute), except: except.map(absolute), change };
    const finding: Finding = {
      rule: "a.b",
      verdict,
      reason: "",
      atStake: { ...atStake, ifNoCopy: { verdict: "ask" } },
    };
    const occasion = {
      line: { command, cwd: box.project },
      analysis: analyse(command, { cwd: box.project, home: box.home }),
      caller: { ...person, ...options.caller },
      policy: { ...DEFAULT_POLICY, undo },
    };
    const net = await keepCopies(occasion, [finding]);
    const raised = net?.raise(finding) ?? finding;
    return { verdict: raised.verdict, note: net?.note(raised.verdict !== "allow") };
  }

  const copies = () => readCopies(store);
  function putBack(copy: Copy, keepsCopies = true) {
    const vaultOf = vaultFinder(store, openProbe(person));
    return undo(copy, findDue(copy), { store, vaultOf, keepsCopies, cwd: box.project });
  }
  const undoNewest = (keepsCopies = true) => putBack(copies()[0], keepsCopies);
  const read = (path: string) => readFileSync(absolute(path), "utf8");
  const stored = () => bytesIn(store);
  return { ...box, store, keep, copies, putBack, undoNewest, read, stored };
}
