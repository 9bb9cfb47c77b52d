import type { Analysis } from "../model/analysis.ts";
import { isUsualProgram } from "../programs/complete.ts";
import { EDITORS } from "../programs/files/editors.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";

export const LEAVERS = new Set(["cd", "exit", "logout", "clear"]);
const POLICY_FILE = /(secondlook\/policy|(^|\/)\.secondlook)\.toml(\.\w+)?$|\/example-hook-rules\.conf(\.\w+)?$/;

const isPlain = (invocation: Invocation) =>
  isUsualProgram(invocation) && invocation.redirects.length === 0 && invocation.assignments.size === 0;

/** What a person may always run, whatever the policy says. */
export function isWayOut(invocation: Invocation): boolean {
  const { program, args } = invocation;
  return isPlain(invocation) && (LEAVERS.has(program) || (program === "secondlook" && args[0]?.text === "doctor"));
}

export const isLeaving = ({ invocations, errors, limit }: Analysis): boolean =>
  invocations.length > 0 && errors.length === 0 && !limit && invocations.every(isWayOut);

function repairs(invocation: Invocation): boolean {
  const { program, args } = invocation;
  if (program === "secondlook") return invocation.redirects.length === 0;
  const onPolicyFile = args.length > 0 && args.every(({ text }) => POLICY_FILE.test(text));
  return isPlain(invocation) && (EDITORS.includes(program) || program === "rm" || program === "mv") && onPolicyFile;
}

const isBareLauncher = (invocation: Invocation) =>
  isPlain(invocation) && ["sudo", "npx"].includes(invocation.program) && !invocation.args[0]?.text.startsWith("-");

/** Only secondlook's own commands, or an edit of a policy file, with or without `sudo` or `npx`. */
export function isRepair({ invocations, errors, limit }: Analysis): boolean {
  const isPart = (invocation: Invocation) => repairs(invocation) || isBareLauncher(invocation);
  return errors.length === 0 && !limit && invocations.some(repairs) && invocations.every(isPart);
}
