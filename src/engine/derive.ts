import { isNamedIn } from "../base/glob.ts";
import type { Collector } from "../model/collector.ts";
import { asides } from "../programs/code-sources.ts";
import { describedCall, filesDownloaded } from "../programs/look-up.ts";
import { otherReadings } from "../syntax/readings.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Launch } from "../syntax/shell/launch.ts";
import { deriveCode } from "./code.ts";
import { underOtherName } from "./other-names.ts";
import { inEveryReading } from "./other-readings.ts";
import { deriveClobberedInputs, deriveRedirects } from "./redirects.ts";

/** Their values are commands that the program may start. */
const COMMAND_VARIABLES = [
  ["EDITOR", "VISUAL", "PAGER", "MANPAGER", "PROMPT_COMMAND"],
  ["GIT_EDITOR", "GIT_SEQUENCE_EDITOR", "GIT_PAGER", "GIT_SSH_COMMAND", "GIT_EXTERNAL_DIFF"],
];

/** These make another place's files appear in a folder, which then holds more than the line has made. */
const ATTACH_FILES = [["ln", "rclone", "*mount*", "*fs", "*fuse*"]];

function commandsInVariables({ assignments, parent }: Invocation): Launch[] {
  if (assignments === parent?.assignments) return [];
  return asides([...assignments].flatMap(([name, { marked }]) => (isNamedIn(COMMAND_VARIABLES, name) ? marked : [])));
}

/** What follows from a program's description. */
function deriveDescribed(does: Collector): Launch[] {
  const { invocation, around } = does;
  const described = describedCall(invocation);
  const asksForHelp = invocation.args.find(({ text }) => text === "--help" || text === "--")?.text === "--help";
  if (described && !asksForHelp) {
    described.program.effects?.(described.call, does);
    for (const file of filesDownloaded(invocation) ?? []) {
      does.write(file, "replace");
      does.fill(file, { origin: "download" });
    }
  }
  return [...deriveCode(does), ...(described?.program.launches?.(described.call, around) ?? [])];
}

function readingsThatMatter(invocation: Invocation): readonly Invocation[] {
  const { program, call } = describedCall(invocation) ?? {};
  const doesSomething = program?.effects ?? program?.downloads ?? program?.runs ?? program?.launches;
  return call && doesSomething ? otherReadings(call) : [];
}

/** Collects what one command does, and gives the commands that it starts. */
export function deriveEffects(does: Collector): Launch[] {
  const { invocation, around } = does;
  if (around.made.size > 0 && isNamedIn(ATTACH_FILES, invocation.program)) around.made.clear();
  deriveRedirects(does);
  deriveClobberedInputs(does);
  return [
    ...commandsInVariables(invocation),
    ...underOtherName(invocation, around),
    ...inEveryReading(readingsThatMatter(invocation), deriveDescribed, does),
  ];
}
