import type { Invocation, Script } from "../syntax/shell/invocation.ts";
import { contentOf, rememberWrite } from "../syntax/shell/streams.ts";
import type { Stream } from "../syntax/shell/word.ts";
import { type Listing, literal, soleHole, type Word } from "../syntax/shell/word.ts";
import type { Delete, Effect, PlacedPath, Unpack, Write, Zone } from "./effect.ts";
import { listingBehind, type Surroundings, spelledOut, targetOf, targetsOf } from "./placing.ts";

const FOLDER_ZONES: readonly Zone[] = ["root", "system-folder", "home", "temp-folder", "tree"];
const KEY_FOLDERS = [".ssh", ".aws", ".kube", ".gnupg", ".docker"];

/** Turns one invocation's arguments into effects on placed paths. */
export class Collector {
  readonly invocation: Invocation;
  readonly around: Surroundings;
  private readonly effects: Effect[];
  private readonly script: Script | undefined;

  constructor(invocation: Invocation, around: Surroundings, effects: Effect[], script?: Script) {
    this.script = script;
    this.invocation = invocation;
    this.around = around;
    this.effects = effects;
  }

  add(effect: Effect): void {
    this.around.budget.spendEffect();
    this.effects.push(this.script ? { ...effect, script: this.script } : effect);
  }

  /** For what a file of code does that the invocation runs. */
  within(script: Script): Collector {
    return new Collector(this.invocation, this.around, this.effects, script);
  }

  target(word: Word): PlacedPath {
    return targetOf(word, this.invocation, this.around);
  }

  delete(
    word: Word,
    recursive: boolean,
    { extent = "named", ...more }: Partial<Pick<Delete, "extent" | "isShredded">> = {},
  ): void {
    const listing = listingBehind(word);
    if (listing && extent !== "empty") {
      this.deleteFound(listing, recursive);
      return;
    }
    for (const each of spelledOut(word, this.around)) {
      const target = this.target(each);
      // If the clone fails, so does a `cd` into it, and the same name is then the history of the folder above.
      if (this.around.cloned.has(target.path) && this.invocation.cwdIfCdFails === undefined) continue;
      this.addDelete(each, target, recursive, soleHole(each)?.isItem && extent === "named" ? "matches" : extent, more);
      const original = this.around.moved.get(target.path);
      if (original) this.add({ kind: "delete", invocation: this.invocation, target: original, recursive, extent });
    }
  }

  /** Deletes what a search finds. */
  deleteFound({ roots, filtered, name, onlyCaches }: Listing, recursive: boolean): void {
    for (const root of roots.flatMap((word) => spelledOut(word, this.around))) {
      const target = this.target(root);
      if (onlyCaches && (target.zone === "tree" || target.zone === "in-tree")) continue;
      // No more than `rm -r /tmp/name-*` would take.
      if (
        name &&
        target.zone === "temp-folder" &&
        this.target(this.around.holes.word(`${root.marked}/${name}`, true)).zone === "temp"
      )
        continue;
      if (filtered) this.addDelete(root, target, recursive, "matches");
      else this.addDelete(root, { ...target, contents: true }, true, "matches-all");
    }
  }

  write(word: Word, mode: Write["mode"], more?: Pick<Write, "redirected" | "source">): void {
    const { invocation } = this;
    for (const target of this.targets(word)) {
      const isNew = this.around.absent.delete(target.path);
      this.add({ kind: "write", invocation, target, mode: isNew ? "append" : mode, ...more });
    }
  }

  unpack(format: Unpack["format"], source: Word | undefined, folder = literal(".")): void {
    for (const target of this.targets(folder))
      this.add({ kind: "unpack", invocation: this.invocation, target, source, format });
  }

  open(word: Word): void {
    for (const target of this.targets(word)) this.add({ kind: "open", invocation: this.invocation, target });
  }

  /** Notes what a file now holds, for later commands on the line. */
  fill(file: Word, content: Stream): void {
    rememberWrite({ mode: "replace", target: file }, content, this.invocation.cwd, this.around);
  }

  contentOf(file: Word): Stream {
    return contentOf(file, this.invocation.cwd, this.around);
  }

  /** As far as its text shows. */
  isFolder(word: Word): boolean {
    const { zone, inHome = "" } = this.target(word);
    return FOLDER_ZONES.includes(zone) || word.text.endsWith("/") || KEY_FOLDERS.includes(inHome);
  }

  move(word: Word, to: Word): void {
    const { invocation } = this;
    const { moved, absent } = this.around;
    const destination = this.target(to);
    for (const target of this.targets(word)) {
      this.add({ kind: "move", invocation, target, destination });
      if (destination.path && target.path) moved.set(destination.path, moved.get(target.path) ?? target);
      moved.delete(target.path);
      if (target.path && target.zone !== "disk" && destination.path !== target.path) absent.add(target.path);
    }
  }

  permissions(word: Word, recursive: boolean, mode?: string): void {
    const { invocation } = this;
    const reachesAll = recursive || (listingBehind(word)?.filtered === false && invocation.parent?.program === "find");
    for (const target of this.targets(word))
      this.add({ kind: "permissions", invocation, target, recursive: reachesAll, mode });
  }

  send(word: Word): void {
    for (const target of this.targets(word)) this.add({ kind: "send", invocation: this.invocation, target });
  }

  private targets(word: Word): PlacedPath[] {
    return targetsOf(word, this.invocation, this.around);
  }

  private addDelete(
    word: Word,
    target: PlacedPath,
    recursive: boolean,
    extent: Delete["extent"],
    more?: Partial<Delete>,
  ): void {
    const { invocation, around } = this;
    const { cwdIfCdFails: cwd, machine } = invocation;
    const ifCdFails = cwd === undefined ? undefined : targetOf(word, { cwd, machine }, around);
    const ifEmpty = word.holes.some((hole) => hole.mayBeEmpty) ? this.target(around.holes.emptied(word)) : undefined;
    this.add({ ...more, kind: "delete", invocation, target, recursive, extent, ifCdFails, ifEmpty });
  }
}
