// A decrypted file can look like any other. What gives it away lies around it.

import { closeSync, constants, existsSync, openSync, readSync } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { isUnder, matchesName, matchesPattern } from "../../base/glob.ts";
import { onDisk } from "../../base/os/file-names.ts";
import { readText } from "../../base/os/files.ts";
import { basename, from, parentOf, seenFrom } from "../../base/paths.ts";

/** An `.asc` file may as well be a signature. */
function isArmouredMessage(path: string): boolean {
  const [start, file] = [Buffer.alloc(32), openSync(onDisk(path), constants.O_RDONLY | constants.O_NONBLOCK)];
  attempt(() => readSync(file, start, 0, start.length, 0));
  closeSync(file);
  return start.includes("-BEGIN PGP MESSAGE-");
}

/** Is it there encrypted as well: `notes.txt.gpg`, or `prod.enc.yaml` for `prod.yaml`? */
export function hasEncryptedTwin(path: string): boolean {
  const inner = ["enc", "sops"].map((mark) => path.replace(/\.\w+$/, `.${mark}$&`));
  const outer = ["gpg", "age", "enc", "secret", "asc"].map((mark) => `${path}.${mark}`);
  const twins = [...inner, ...outer].filter((twin) => twin !== path && existsSync(onDisk(twin)));
  return twins.some((twin) => twin !== `${path}.asc` || attempt(() => isArmouredMessage(twin)));
}

type PathTest = (path: string) => boolean;

const textIn = (folder: string, name: string) => attempt(() => readText(from(folder, name))) ?? "";

/** The files that git-crypt, transcrypt and their like encrypt on the way into git. */
function filteredIn(folder: string): PathTest[] {
  const lines = textIn(folder, ".gitattributes").matchAll(
    /^[ \t]*([^\s#]+)[ \t].*\bfilter=\S*(?:crypt|sops|strongbox)/gm,
  );
  return [...lines].map(([, glob = ""]) => (path) => {
    const pattern = glob.includes("/") ? glob : `**/${glob}`;
    return !basename(path).startsWith(".git") && isUnder(pattern, seenFrom(folder, path), matchesPattern);
  });
}

const MOST_CHOICES = 50;

/** A stranger's regex could take for ever. So it becomes globs, in which all but its plain text and choices is `*`. */
function globsFor(regex: string): string[] {
  const plain = `.*${regex}.*`.replace(/\((?:\?:)?[^()]*\)[?*+]|\[[^\]]*\][?*+]?|\\[a-z][?*+]?|\\?.[?*+]/g, "*");
  const parts = plain.split(/\((?:\?:)?([^()]*)\)/).map((part) => part.split("|"));
  const choices = parts.reduce((starts, ends) =>
    starts.flatMap((start) => ends.map((end) => start + end)).slice(0, MOST_CHOICES),
  );
  return choices.map((choice) => `*${choice.replace(/[\\^]/g, "")}*`.replace(/\$\*+$/, ""));
}

function sopsFilesIn(folder: string): PathTest[] {
  const rules = [...textIn(folder, ".sops.yaml").matchAll(/^[ \t-]*path_regex: *["']?([^\s"']{1,200})/gm)];
  // A rule for every YAML file only says which key to use.
  const isSpecific = (glob: string) => /[a-z]{3}/i.test(glob.replace(/(?:y[a*]?ml|json|env|ini)\**$/, ""));
  return rules
    .flatMap(([, regex = ""]) => globsFor(regex).filter(isSpecific))
    .map((glob) => (path) => basename(path) !== ".sops.yaml" && matchesName(glob, `/${seenFrom(folder, path)}`));
}

/** Thousands of files share a few folders. A server runs for days, so what was read is soon forgotten. */
const REMEMBERED_MS = 200;
const remembered = new Map<string, PathTest[]>();
let forgetAt = 0;

function testsFor(folder: string): PathTest[] {
  const above = parentOf(folder);
  const tests = remembered.get(folder) ?? [
    ...filteredIn(folder),
    ...sopsFilesIn(folder),
    ...(above.length < folder.length ? testsFor(above) : []),
  ];
  remembered.set(folder, tests);
  return tests;
}

/** Is this the plain text of a file that is kept encrypted? `start` is how it begins. */
export function isDecrypted(path: string, start: Buffer): boolean {
  if (start.includes("ENC[AES256_GCM,") || start.includes("\0GITCRYPT\0")) return false;
  if (performance.now() > forgetAt) {
    remembered.clear();
    forgetAt = performance.now() + REMEMBERED_MS;
  }
  const isNamedSo = /[^/]\.(?:enc|sops)\.\w+$/.test(path);
  return isNamedSo || testsFor(parentOf(path)).some((test) => test(path)) || hasEncryptedTwin(path);
}
