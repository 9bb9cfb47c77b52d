import type { Analysis } from "../engine/analysis.ts";
import type { Invocation } from "../shell/invocation.ts";

// A look-up sees the machine as it is before the line starts. These tell when the line itself changes the answer.

const spelled = ({ program, args }: Invocation) => [program, ...args.slice(0, 6).map(({ text }) => text)].join(" ");

const follows =
  (pattern: RegExp) =>
  (invocation: Invocation, { invocations }: Analysis) => {
    const first = invocations.findIndex((each) => pattern.test(spelled(each)));
    return first >= 0 && first < invocations.indexOf(invocation);
  };

export const followsSave = follows(
  /^git (?:-[Cc] \S+ )*(?:commit|stash(?! list| show| pop| apply| drop| clear))(?: |$)/,
);
export const followsPush = follows(/^git (?:-[Cc] \S+ )*push(?: |$)/);
export const followsBranchMove = follows(/^git (?:-[Cc] \S+ )*(?:checkout|switch|pull|merge|rebase)(?: |$)/);
export const followsUnmount = follows(/^(?:umount|swapoff|eject|udisksctl unmount)(?: |$)/);
