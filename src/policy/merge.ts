import { followLinks } from "../base/os/links.ts";
import { expandHome, isAtOrInside } from "../base/paths.ts";
import type { Policy, PolicyFile } from "./policy.ts";
import type { Problem } from "./problem.ts";
import { isLooser } from "./profiles.ts";
import { type Reading, readPolicyFile } from "./read.ts";
import type { Settings } from "./schema/settings.ts";

type Key = keyof Settings;

/** Whether a list has the entry, or the start of it: `git` covers `git push`. */
export const isCovered = (entry: string, list: readonly string[]) =>
  list.some((other) => `${entry} `.startsWith(`${other} `));

/** The settings that would make `policy` refuse less. */
function looseningKeys(policy: Policy, settings: Settings): Key[] {
  const { profile, sandbox, allow_only } = settings;
  const { allowOnly } = policy;
  const loosens: Partial<Record<Key, unknown>> = {
    profile: profile && isLooser(profile, policy.profile),
    observe: settings.observe && !policy.observe,
    audit: settings.audit === false && policy.audit,
    undo: settings.undo && !policy.undo,
    checkpoints: settings.checkpoints && !policy.checkpoints,
    kill_switch: settings.kill_switch === false && policy.killSwitch,
    allow_only: allowOnly && allow_only?.some((entry) => !isCovered(entry, allowOnly)),
    sandbox: sandbox && policy.sandbox && !isAtOrInside(followLinks(sandbox), followLinks(policy.sandbox)),
    read_only_extra: settings.read_only_extra?.length && policy.profile === "read-only",
    exception: settings.exception?.length,
    judge: settings.judge && policy.locked && policy.judge,
    // The tool must not run commands while a mistake may have cost it a restriction.
    mcp: settings.mcp && (!policy.locked || policy.mcp),
  };
  return (Object.keys(loosens) as Key[]).filter((key) => loosens[key]);
}

/** A system file with a mistake may have been meant to lock, so it does unless it clearly says not to. */
const locks = ({ settings, problems }: Reading) => settings.locked ?? problems.length > 0;

/** A file with a mistake may have named a model, if it mentions the judge or cannot be read at all. */
const hidesJudge = (policy: Policy, { scope }: PolicyFile, { problems, text }: Reading) =>
  scope !== "project" && !(policy.locked && policy.judge) && problems.length > 0 && /judge|^$|\0/i.test(text);

/** Someone who meant to turn copies off gets none while their file has a mistake. */
const hides = (key: "undo" | "checkpoints", { scope }: PolicyFile, { problems, text }: Reading) =>
  scope !== "project" && problems.length > 0 && new RegExp(`^\\s*${key}\\b`, "im").test(text);

async function explainRefusals(policy: Policy, file: PolicyFile, reading: Reading, keys: Key[]): Promise<Problem[]> {
  const allowed = Object.entries(reading.settings.rules ?? {}).filter(([, verdict]) => verdict === "allow");
  const paths = [...keys.map((key) => [key]), ...allowed.map(([id]) => ["rules", id])];
  if (reading.settings.targets?.disposable?.length) paths.push(["targets", "disposable"]);
  if (paths.length === 0 || !(policy.locked || file.scope === "project")) return [];
  const lineOf = (await import("./mistakes/locate.ts")).lineFinder(reading.text);
  const why = file.scope === "project" ? "a project can only raise verdicts" : "the system's policy is locked";
  return paths.map((path) => ({
    file: file.path,
    line: lineOf(path),
    message: `"${path.at(-1)}" is ignored, as ${why}`,
    fix: "Remove it.",
  }));
}

/** Lays one file over the policy so far. */
export async function addFile(policy: Policy, file: PolicyFile, home: string | undefined): Promise<Policy> {
  const reading = await readPolicyFile(file);
  const settings = { ...reading.settings };
  settings.sandbox &&= expandHome(settings.sandbox, home);

  const mayLoosen = file.scope !== "project" && !policy.locked && reading.problems.length === 0;
  const refused = mayLoosen ? [] : looseningKeys(policy, settings);
  for (const key of refused) delete settings[key];

  const { rules, protect, custom, exception, handler = [] } = settings;
  const { production = [], disposable = [] } = settings.targets ?? {};
  return {
    ...policy,
    locked: file.scope === "system" ? locks(reading) : policy.locked,
    profile: settings.profile ?? policy.profile,
    observe: settings.observe ?? policy.observe,
    audit: settings.audit ?? policy.audit,
    undo: settings.undo ?? (policy.undo && !hides("undo", file, reading)),
    checkpoints: settings.checkpoints ?? (policy.checkpoints && !hides("checkpoints", file, reading)),
    killSwitch: settings.kill_switch ?? policy.killSwitch,
    deny: [...policy.deny, ...(settings.deny ?? [])],
    allowOnly: settings.allow_only ?? policy.allowOnly,
    sandbox: settings.sandbox ?? policy.sandbox,
    readOnlyExtra: [...policy.readOnlyExtra, ...(settings.read_only_extra ?? [])],
    targets: {
      production: [...policy.targets.production, ...production],
      disposable: [...policy.targets.disposable, ...(mayLoosen ? disposable : [])],
    },
    handlers: [...new Set([...policy.handlers, ...handler.map(({ command }) => command)])],
    judge: settings.judge ?? (hidesJudge(policy, file, reading) ? "broken" : policy.judge),
    mcp: settings.mcp ? { ...policy.mcp, ...settings.mcp } : policy.mcp,
    layers: [...policy.layers, { ...file, mayLoosen, rules, protect, custom, exception }],
    problems: [...policy.problems, ...reading.problems, ...(await explainRefusals(policy, file, reading, refused))],
  };
}
