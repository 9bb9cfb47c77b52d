// A decrypted file can look like any other. What gives it away lies around it.

import { existsSync } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { isUnder, matchesPattern } from "../../base/glob.ts";
import { onDisk } from "../../base/os/file-names.ts";
import { readText } from "../../base/os/files.ts";
import { basename, from, parentOf, seenFrom } from "../../base/paths.ts";

/** Is it there encrypted as well: `notes.txt.gpg`, or `prod.enc.yaml` for `prod.yaml`? */
export function hasEncryptedTwin(path: string): boolean {
  const inner = ["enc", "sops"].map((mark) => path.replace(/\.\w+$/, `.${mark}$&`));
  const outer = ["gpg", "age", "enc", "secret"].map((mark) => `${path}.${mark}`);
  return [...inner, ...outer].some((twin) => twin !== path && existsSync(onDisk(twin)));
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

/** A stranger's regex could take for ever, so only the plain pieces of sops's `path_regex` are compared. */
function sopsFilesIn(folder: string): PathTest[] {
  const regexes = [...textIn(folder, ".sops.yaml").matchAll(/^[ \t-]*path_regex: *["']?([^\s"']{1,200})/gm)];
  const choices = regexes.flatMap(([, regex = ""]) =>
    regex.replace(/\([^()]*\)\??|\[[^\]]*\]|\\[a-z]|.[?*+]/g, "*").split("|"),
  );
  return choices.flatMap((choice) => {
    const glob = `*${choice.replace(/[\\^]/g, "")}*`.replace("$*", "");
    // A rule for every YAML file only says which key to use.
    const isSpecific = /[a-z]{3}/i.test(glob.replace(/\.[\w*]*$/, ""));
    return isSpecific
      ? (path) => basename(path) !== ".sops.yaml" && matchesPattern(glob, `/${seenFrom(folder, path)}`)
      : [];
  });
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

/** Is this file kept encrypted elsewhere, or meant to be? */
export function isKeptEncrypted(path: string): boolean {
  if (performance.now() > forgetAt) {
    remembered.clear();
    forgetAt = performance.now() + REMEMBERED_MS;
  }
  return testsFor(parentOf(path)).some((test) => test(path)) || hasEncryptedTwin(path);
}
