import { fileKey, parentOf, resolvePath } from "../base/paths.ts";
import type { Invocation, Script } from "../syntax/shell/invocation.ts";
import { contentOf, rememberWrite } from "../syntax/shell/streams.ts";
import { type Listing, literal, type Stream, soleHole, type Word } from "../syntax/shell/word.ts";
import { hasCacheName } from "./caches.ts";
import type { Delete, Effect, FileChoice, PlacedPath, Unpack, Write, Zone } from "./effect.ts";
import { behindNewLink, movedInto, noteMove, originOf } from "./origins.ts";
import { listingBehind, type Surroundings, spelledOut, targetOf, targetsOf } from "./placing.ts";

const FOLDER_ZONES: readonly Zone[] = ["root", "system-folder", "home", "temp-folder", "tree"];
const KEY_FOLDERS = [".ssh", ".aws", ".kube", ".gnupg", ".docker"];

/** Turns one invocation's arguments into effects on placed paths. */
export class Collector {
  readonly invocation: Invocation;
  readonly around: Surroundings;
  readonly effects: Effect[];
  private readonly script: Script | undefined;

  constructor(invocation: Invocation, around: Surroundings, effects: Effect[], script?: Script) {
    this.script = script;
    this.invocation = invocation;
    this.around = around;
    this.effects = effects;
  }

  add(effect: Effect): void {
    for (const each of [effect, behindNewLink(effect, this.around) ?? []].flat()) {
      this.around.budget.spendEffect();
      this.effects.push(this.script ? { ...each, script: this.script } : each);
    }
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
    { extent = "named", ...more }: Partial<Pick<Delete, "extent" | "isShredded" | "mirror">> = {},
  ): void {
    const listing = listingBehind(word);
    if (listing && extent !== "empty") {
      this.deleteFound(listing, recursive, more);
      return;
    }
    const { invocation, around } = this;
    for (const each of spelledOut(word, around)) {
      const target = this.target(each);
      // A fresh clone's `.git` is no loss. But if a `cd` into the clone may have failed, it could be another's.
      if (around.cloned.has(target.path) && invocation.cwdIfCdFails === undefined) continue;
      const isEachItem = soleHole(each)?.isItem && extent === "named";
      const origin = originOf(target, invocation, around);
      this.addDelete(each, target, recursive, isEachItem ? "matches" : extent, { ...more, origin });
      for (const original of extent === "named" ? movedInto(target, around) : []) {
        const moved = { target: original, extent: original.search ? "matches" : extent } as const;
        this.add({ ...more, ...moved, kind: "delete", invocation, recursive });
      }
    }
  }

  /** Deletes what a search finds. */
  deleteFound(listing: Listing, recursive: boolean, more?: Partial<Delete>): void {
    const { roots, filtered, names } = listing;
    const { holes } = this.around;
    for (const root of roots.flatMap((word) => spelledOut(word, this.around))) {
      const target = { ...this.target(root), search: { ...listing, roots: [root] } };
      if ((target.zone === "tree" || target.zone === "in-tree") && names?.every(hasCacheName)) continue;
      // A search of /tmp by name takes no more than `rm -r /tmp/name-*` would.
      const isInTemp = (name: string) => this.target(holes.word(`${root.marked}/${name}`, true)).zone === "temp";
      if (target.zone === "temp-folder" && names?.every(isInTemp)) continue;
      if (filtered) this.addDelete(root, target, recursive, "matches", more);
      else this.addDelete(root, { ...target, contents: true }, true, "matches-all", more);
    }
  }

  write(word: Word, mode: Write["mode"], more?: Partial<Write>): void {
    const { invocation } = this;
    for (const target of this.targets(word)) {
      const isNew = this.around.absent.delete(target.path);
      this.add({ kind: "write", invocation, target, mode: isNew ? "append" : mode, ...more });
    }
  }

  /** A file that gets content which was made from its own is only edited: `sort f > t && mv t f`. */
  modeFor(file: Word, content: Stream | undefined): "edit" | "replace" {
    const keyOf = ({ marked }: Word) => fileKey(marked, this.invocation.cwd);
    return file.kind === "literal" && content?.files?.map(keyOf).includes(keyOf(file)) ? "edit" : "replace";
  }

  unpack(format: Unpack["format"], source: Word | undefined, folder = literal("."), choice: FileChoice = {}): void {
    for (const target of this.targets(folder))
      this.add({ kind: "unpack", invocation: this.invocation, target, source, format, choice });
  }

  /** Notes that a folder is made. `mustBeNew` if the command fails where it is there already. */
  make(folder: Word, mustBeNew: boolean): void {
    const { path, word } = this.target(folder);
    if (path && word.kind === "literal") this.around.made.set(path, mustBeNew ? this.invocation : undefined);
  }

  /** Notes where a new link leads. A symbolic link's relative `source` starts from the link's own folder. */
  link(word: Word, source: Word, isSymbolic: boolean): void {
    const { path } = this.target(word);
    const leadsTo =
      path && source.kind === "literal" && resolvePath(source.text, isSymbolic ? parentOf(path) : this.invocation.cwd);
    if (leadsTo) this.around.links.set(path, leadsTo);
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

  /** Whether the line alone shows a path to be a folder. */
  isFolder(word: Word): boolean {
    const { zone, path = "", inHome = "" } = this.target(word);
    if (this.around.made.has(path)) return true;
    return FOLDER_ZONES.includes(zone) || word.text.endsWith("/") || KEY_FOLDERS.includes(inHome);
  }

  move(word: Word, to: Word, mayStay = false): void {
    const { invocation } = this;
    const { absent } = this.around;
    const destination = this.target(to);
    for (const target of this.targets(word)) {
      this.add({ kind: "move", invocation, target, destination, mayStay });
      noteMove(target, destination, this.around);
      if (!mayStay && target.path && target.zone !== "disk" && destination.path !== target.path)
        absent.add(target.path);
    }
  }

  permissions(word: Word, recursive: boolean, mode?: string): void {
    const { invocation } = this;
    const listing = listingBehind(word);
    const reachesAll = recursive || (listing?.isHandedOn === true && !listing.filtered);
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
