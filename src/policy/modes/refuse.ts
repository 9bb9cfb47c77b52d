import type { Probe } from "../../facts/probe.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Finding } from "../../model/finding.ts";
import { withOrigin } from "../../model/script-origin.ts";
import { findShellTrick, swapsPrograms } from "../../programs/shell/variables.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { beginsWith, hasUnknownProgram, resembles } from "../commands.ts";
import type { Policy } from "../policy.ts";
import { whyNotReadOnly } from "../read-only/prove.ts";
import { isLeaving } from "../way-out.ts";
import { brief, refusal } from "./refusal.ts";
import { findEscape } from "./sandbox.ts";

/** `listed` leaves out the commands with which a person gets out of a mode. */
type Mode = (policy: Policy, analysis: Analysis, listed: readonly Invocation[], probe: Probe) => Finding | undefined;

const READ_ONLY_LIST = [
  ...["ls", "cat", "head", "tail", "file", "grep", "find", "wc", "pwd", "whoami", "date", "uname"],
  ...["df", "du", "stat", "echo", "which", "env", "printenv", "history", "tree", "cd"],
];

const nameOf = ({ name }: Invocation) => brief(name?.text ?? "");

const killSwitch: Mode = ({ killSwitch }, analysis, listed) => {
  const isWayOut = listed.length === 0 && isLeaving(analysis);
  const advice = "Remove kill_switch from the policy to run commands again.";
  return killSwitch && !isWayOut
    ? { ...refusal("kill-switch", "The kill switch is on: no command runs.", undefined, advice), restsOn: "nothing" }
    : undefined;
};

/** Unlike the other modes, the deny list also holds inside scripts. */
export function findDenied({ deny }: Policy, listed: readonly Invocation[]): Finding | undefined {
  for (const invocation of listed) {
    const entry = deny.find((denied) => resembles(invocation, denied));
    if (!entry) continue;
    const denial = refusal("deny", `"${brief(entry)}" is on the deny list.`, invocation);
    return withOrigin({ ...denial, restsOn: "named-program" });
  }
}

const denyList: Mode = (policy, _, listed) => findDenied(policy, listed);

const allowOnlyList: Mode = ({ allowOnly }, { line }, listed) => {
  if (!allowOnly) return;
  const trick = findShellTrick(line);
  if (trick) return refusal("allow-only", `"${brief(trick)}" could run any program.`);
  const advice = allowOnly.length > 0 ? `Allowed: ${allowOnly.join(", ")}.` : "The list is empty.";
  for (const invocation of listed) {
    const [variable] = [...invocation.assignments].find(([name, value]) => swapsPrograms(name, value)) ?? [];
    if (variable) return refusal("allow-only", `Setting ${brief(variable)} could run any program.`, invocation);
    const isAllowed = invocation.name ? allowOnly.some((entry) => beginsWith(invocation, entry)) : allowOnly.length > 0;
    if (!isAllowed)
      return refusal("allow-only", `"${nameOf(invocation)}" is not on the allow-only list.`, invocation, advice);
  }
};

const sandbox: Mode = ({ sandbox }, analysis, listed, probe) =>
  sandbox ? findEscape(sandbox, analysis, listed, probe) : undefined;

const readOnly: Mode = ({ profile, readOnlyExtra }, analysis, listed) => {
  if (profile !== "read-only") return;
  const list = [...READ_ONLY_LIST, ...readOnlyExtra];
  const mustBeListed = new Set(listed);
  const obstacle = whyNotReadOnly(
    analysis,
    (invocation) => !mustBeListed.has(invocation) || list.some((entry) => beginsWith(invocation, entry)),
  );
  return (
    obstacle &&
    refusal("read-only", `Read-only: ${obstacle.why}.`, obstacle.invocation, `On the list: ${list.join(", ")}.`)
  );
};

/** A mode can only keep its promise about a line that was read whole. */
const unreadable: Mode = ({ profile, allowOnly, sandbox, deny }, { errors, limit }, listed) => {
  const needsProof = profile !== "default" || allowOnly !== undefined || sandbox !== undefined;
  if (!needsProof && deny.length === 0) return;
  if (limit) return { ...refusal("unreadable", "The line is too large to check in full."), detail: limit };
  if (needsProof && errors.length > 0)
    return refusal("unreadable", "The line does not parse, so it cannot be checked.");
  const unknown = listed.find(hasUnknownProgram);
  const reason = "The line does not show which program it runs.";
  return unknown && { ...refusal("unreadable", reason, unknown), verdict: needsProof ? "block" : "ask" };
};

/** The first mode's objection, if any has one. */
export const findRefusal: Mode = (...line) => {
  for (const mode of [killSwitch, denyList, allowOnlyList, sandbox, readOnly, unreadable]) {
    const finding = mode(...line);
    if (finding) return finding;
  }
};
