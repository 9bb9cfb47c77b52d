import { findMatch } from "../base/glob.ts";
import { MARKERS } from "../base/markers.ts";
import { basename, fileKey } from "../base/paths.ts";
import { hasRules, programNamed } from "../programs/look-up.ts";
import type { Knowledge } from "../syntax/shell/frame.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import { asCommand, type Launch, withArguments } from "../syntax/shell/launch.ts";
import { literal, soleHole, type Word } from "../syntax/shell/word.ts";

/** The programs that a pattern such as `/bin/r?` is checked against. */
const WORTH_HIDING = [
  ["rm", "dd", "mv", "sh", "git", "bash", "sudo"],
  ["curl", "find", "shred", "chmod", "chown", "reboot", "shutdown"],
].flat();

/** An alias is not expanded within itself. */
function isWithinItself({ name, parent }: Invocation): boolean {
  for (let outer = parent; outer; outer = outer.parent) if (outer.name?.text === name?.text) return true;
  return false;
}

/** What a name with variables in it runs if they are not set: `$SUDO rm`, `${DOCKER:-docker} rm`. */
function withoutVariables(name: Word, args: readonly Word[], { holes }: Knowledge): Launch[] {
  const choices = soleHole(name)?.choices;
  // With `$CC` empty, the `$CFLAGS` behind it come to stand here. They name no program, and have many values.
  if (choices?.some((choice) => /^\s*-/.test(choice.replace(MARKERS, "")))) return [];
  if (choices) {
    return holes.spelledOut(name).map(({ marked }) => ({ script: withArguments(marked, args) }));
  }
  if (soleHole(name)?.mayBeEmpty) return args[0]?.text.startsWith("-") ? [] : asCommand(args);
  const { kind, text } = holes.emptied(name);
  return kind === "literal" && !name.marked.includes("/") ? asCommand([...text.split(" ").map(literal), ...args]) : [];
}

/** The installed program that the line has copied or linked to this path. */
function copiedProgram(path: Word, { cwd }: Invocation, { files }: Knowledge): string | undefined {
  const [original] = files.get(fileKey(path.marked, cwd))?.files ?? [];
  return /\/s?bin\/([^/]+)$/.exec(original?.text ?? "")?.[1];
}

/** The command that a name stands for, where it is not the program's plain name. */
export function underOtherName(invocation: Invocation, known: Knowledge): Launch[] {
  const { name, program, args } = invocation;
  if (!name) return [];
  if (name.kind === "unknown") return withoutVariables(name, args, known);
  const alias = known.aliases.get(name.source);
  if (alias && !isWithinItself(invocation)) return [{ script: withArguments(alias, args), shell: "same" }];

  const as = (...words: string[]) => asCommand([...words.map(literal), ...args]);
  if (name.text.startsWith("/etc/init.d/")) return as("service", program);
  // A wrapper on Windows, a tool as PHP ships it, or one of several versions: `kubectl1.29`, `psql-15`.
  const bare = program.replace(/(?<=[a-z])(?:\.bat|\.phar|[-_]?v?\d+(?:\.\d+){1,2}|[-_]\d+)$/, "");
  const knowsMore = programNamed(program) ? hasRules(bare) && !hasRules(program) : programNamed(bare);
  if (knowsMore) return as(bare);
  if (program.startsWith("git-")) return as("git", program.slice("git-".length));
  const original = name.text.includes("/") ? copiedProgram(name, invocation, known) : undefined;
  if (original) return as(original);
  const isPattern = name.kind === "glob" && name.text.startsWith("/") && /\w/.test(basename(name.text));
  const match = isPattern && findMatch(program, WORTH_HIDING);
  return match ? as(match) : [];
}
