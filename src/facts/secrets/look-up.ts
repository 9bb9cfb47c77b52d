// What an agent reads goes to its model. This finds the secrets among it. No part of a file goes into a finding.

import { matchesName } from "../../base/glob.ts";
import { from, isInside, normalise, seenFrom } from "../../base/paths.ts";
import { secretLinesIn } from "../../base/secrets/content.ts";
import { isDeployedSecret, isSecretFile, liesAmongSamples } from "../../base/secrets/files.ts";
import { namesSecret } from "../../base/secrets/names.ts";
import type { Analysis } from "../../model/analysis.ts";
import { nameOf } from "../../model/known-paths.ts";
import { ENVIRONMENT, type Excerpt, type Shown } from "../../model/shown.ts";
import { expand } from "../expand.ts";
import { findMatches } from "../files/find.ts";
import { type Inquiry, isLocal, type LookUp } from "../inquiry.ts";
import { describe } from "../loss.ts";
import { isFolder, type Probe } from "../probe.ts";
import { FACT_RULES, findingFor } from "../rules.ts";
import { isDecrypted } from "./decrypted.ts";
import { mayShowSecret } from "./gate.ts";
import { decoderFor, FIRST_BYTES } from "./on-disk.ts";
import { picks, secretVariablesIn } from "./variables.ts";

const MOST_BYTES = 2 ** 20;
const MOST_ENTRIES = 2000;

const isSample = (path: string, { cwd }: Analysis) =>
  isInside(path, cwd) && !isDeployedSecret(path) && liesAmongSamples(seenFrom(cwd, path));

/** For a file that cannot be looked into. A search that names no secret is taken to find none. */
function isSecretByName(path: string, { excerpts }: Shown): boolean {
  const mayFindSecret = (name: string) => /url|uri/i.test(name) || namesSecret(name);
  return isSecretFile(path) && excerpts.every(({ holding }) => holding?.some(mayFindSecret) ?? true);
}

/** What a search reads at the top of a folder: all of a store such as `~/.ssh`, and elsewhere the `.env` files. */
function searchedIn(folder: string, { holding, inFolders }: Excerpt, probe: Probe): string[] {
  const isStore = isSecretFile(`${folder}/any`);
  if (!inFolders || (!isStore && inFolders.length === 0)) return [];
  // A search of code for something that cannot be told is no search for secrets.
  const patterns = holding || isStore ? inFolders : inFolders.filter((pattern) => pattern !== "*");
  const isSearched = (name: string) =>
    isStore || (name.startsWith(".env") && patterns.some((pattern) => matchesName(pattern, name)));
  return probe.list(folder, MOST_ENTRIES).entries.flatMap(({ name }) => (isSearched(name) ? from(folder, name) : []));
}

function secretLinesOf(path: string, probe: Probe): string[] {
  const real = probe.realPath(path) ?? path;
  const content = probe.read(real, MOST_BYTES);
  if (!content) return [];
  const text = decoderFor(content)?.(content) ?? content.toString("latin1", 0, FIRST_BYTES);
  return secretLinesIn(isSecretFile(path) ? path : real, text, isDecrypted(real, content));
}

function showsSecret(path: string, shown: Shown, { probe, analysis }: Inquiry): boolean {
  if (isSample(path, analysis)) return false;
  const { found, unknown } = probe.answer(() => secretLinesOf(path, probe));
  if (unknown) return isSecretByName(path, shown);
  return found.some((line) => shown.excerpts.every((excerpt) => picks(excerpt, line)));
}

function secretsAmong(shown: Shown, inquiry: Inquiry): string[] {
  const { target, invocation, excerpts } = shown;
  const { probe, analysis } = inquiry;
  if (nameOf(target).startsWith(ENVIRONMENT)) return secretVariablesIn(shown, inquiry).map((name) => `$${name}`);
  const matches = isLocal(invocation) && target.search && findMatches(probe, target.search, invocation.cwd);
  if (matches) return matches.paths.filter((path) => showsSecret(path, shown, inquiry));
  const canLook = isLocal(invocation) && target.path && target.word.kind !== "unknown";
  if (!canLook || excerpts[0]?.isAlwaysSecret || (analysis.cwd && !probe.realPath(analysis.cwd))) {
    return [nameOf(target)].filter((path) => isSecretByName(path, shown) && !isSample(path, analysis));
  }
  return expand(probe, target.word, invocation.cwd ?? "/")
    .map(normalise)
    .flatMap((path) =>
      isFolder(probe, probe.realPath(path) ?? path) ? searchedIn(path, excerpts[0] ?? {}, probe) : path,
    )
    .filter((path) => showsSecret(path, shown, inquiry));
}

export const lookUp: LookUp = (findings, inquiry) => {
  const { shown, cwd } = inquiry.analysis;
  const found = shown
    .filter(mayShowSecret)
    .flatMap((each) => secretsAmong(each, inquiry).map((path) => ({ ...each, path })));
  if (!found[0]) return findings;
  const names = [...new Set(found.map(({ path }) => seenFrom(cwd, path)))];
  const wording = describe({ claim: "Shows secrets to the model", names });
  return [...findings, findingFor(FACT_RULES.secretRead, { ...wording, invocation: found[0].invocation })];
};
