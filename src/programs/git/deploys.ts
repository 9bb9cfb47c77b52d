import type { Program } from "../../model/program.ts";
import { deploys } from "../../model/subcommand.ts";
import { type Call, readCall } from "../../syntax/command.ts";
import { firstOperand, hasArgument } from "../operands.ts";
import { hint, target } from "../targets/naming.ts";
import { subcommand } from "./commands.ts";

const MOVE_THE_TREE = ["pull", "checkout", "switch", "merge", "rebase", "apply", "am", "cherry-pick", "revert"];

/** Platforms that deploy on a push are given a remote each. */
function deployingRemote(call: Call): string | undefined {
  const push = firstOperand(call) === "push" ? readCall(subcommand("push"), call.invocation) : undefined;
  const remote = push && !push.flags.has("dry-run") ? firstOperand(push) : "";
  return /^(?!origin$|upstream$)[\w-]+$/.test(remote) ? remote : undefined;
}

/** A push deploys to the app that its remote names. A pull deploys to the server that it runs on. */
export const DEPLOYS_BY_GIT: Partial<Program> = {
  subcommands: [
    deploys(
      (call) =>
        deployingRemote(call) !== undefined ||
        (MOVE_THE_TREE.includes(firstOperand(call)) && !hasArgument(call, "-b", "-c", "--check", "--stat")),
    ),
  ],
  reaches: (call) => [hint(target("app", [deployingRemote(call)]))],
  reachesIf: (call) => deployingRemote(call) !== undefined,
};
