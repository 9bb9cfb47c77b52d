import { from, liesIn } from "../../base/paths.ts";
import { isHistoryFile } from "../../base/secrets/files.ts";
import { mentionsSecret } from "../../base/secrets/names.ts";
import { isSecretSetting, settingsIn } from "../../base/secrets/settings.ts";
import { tokenPattern } from "../../base/secrets/tokens.ts";
import { describedCall } from "../../programs/look-up.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { commandsBefore } from "../earlier.ts";
import { entriesNamed } from "../expand.ts";
import type { Inquiry } from "../inquiry.ts";
import { inTime, type Probe, textOf } from "../probe.ts";
import { hasEncryptedTwin } from "../secrets/decrypted.ts";
import { isEdit, type Taking } from "./taking.ts";

// To keep a copy of these would defeat the line's purpose. Nor may an earlier copy outlast it.

function encryptedBy(command: Invocation, probe: Probe): string[] {
  const described = describedCall(command);
  const named = described?.program.encrypts?.(described.call);
  const words = named ? [...named, ...(command.stdin?.files ?? [])] : [];
  return words.flatMap((word) => entriesNamed(probe, word, command.cwd));
}

const MOST_ARGUMENTS = 8;
/** A substitution that ends in such a text, as in `s/hunter2/REDACTED/g`. */
const PUTS_MASK = /[\W_](?:redacted|\*{3,}|x{4,})\W{0,2}[/|#][gi]{0,2}$/i;
/** It deletes a line, or replaces the rest of one. */
const TAKES_REST = /\/d\b|\.[*+]/;

function editsSecretOut(script: string, file: string, probe: Probe): boolean {
  if (PUTS_MASK.test(script) || new RegExp(`\\b(?:${tokenPattern()})`).test(script)) return true;
  const lines = textOf(probe, file).split("\n").filter(mentionsSecret);
  const aimsAtSecrets = TAKES_REST.test(script) && mentionsSecret(script);
  return lines
    .flatMap(settingsIn)
    .some((setting) => isSecretSetting(setting) && (aimsAtSecrets || script.includes(setting.value)));
}

/** Of the files that a change takes, those that are histories, have been encrypted, or have a secret edited out. */
export function meantToGo(taking: Taking, { analysis, probe }: Inquiry): string[] {
  const { invocation } = taking.effect;
  if (isEdit(taking)) {
    // An editor's script has slashes or the like, and comes before its files.
    const scripts = invocation.args
      .slice(0, MOST_ARGUMENTS)
      .filter(({ text }) => /[/|#]/.test(text) && !probe.stat(from(invocation.cwd ?? "/", text)));
    const isScrubbed = (path: string) =>
      isHistoryFile(path) || scripts.some(({ text }) => editsSecretOut(text, path, probe));
    return inTime(probe, taking.paths, (path) => (isScrubbed(path) ? path : []));
  }
  const encrypted = new Set(commandsBefore(invocation, analysis).flatMap((command) => encryptedBy(command, probe)));
  const isGone = (path: string) => isHistoryFile(path) || liesIn(encrypted, path) || hasEncryptedTwin(path);
  return inTime(probe, taking.paths, (path) => (isGone(path) ? path : []));
}
