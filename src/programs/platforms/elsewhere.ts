import type { Program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING, type OptionList, type Options, parseOptions } from "../../syntax/options.ts";
import { asCommand, asScript, type Launch } from "../../syntax/shell/launch.ts";
import { textsOf } from "../../syntax/shell/word.ts";
import { copyBetweenHosts, isRemote } from "../network/sending.ts";
import { REMOTE, SSH_OPTIONS } from "../network/ssh.ts";
import { hasArgument, operandsBehind } from "../operands.ts";
import { leadingOperands } from "../subcommands/operands.ts";
import { matchPatterns } from "../subcommands/pattern.ts";

// The ways in which platforms' tools start commands, or move files, somewhere else.

/** `tool ssh ... --command STRING`, or `tool ssh ... -- command` */
export const sshOption =
  (letter: string) =>
  (call: Call): Launch[] => {
    if (!hasArgument(call, "ssh")) return [];
    const { flags, afterDashes = [] } = parseOptions(call.invocation.args, `${letter}|command=`);
    return asScript([...flags.values("command"), ...parseOptions(afterDashes, SSH_OPTIONS, LEADING).operands], REMOTE);
  };

/** `tool SUBCOMMAND [TARGET] command`: runs the operands behind the first `skips`. */
export const remotely =
  (subcommand: string, options: OptionList, skips = 0) =>
  (call: Call): Launch[] =>
    asScript(operandsBehind(subcommand, options, call).slice(skips), REMOTE);

/** A cloud's way to run a script on a machine: an option's values, bare or as `commands=["..."]`. */
export const remoteScripts = (given: Options | undefined, ...options: string[]): Launch[] =>
  (given?.flags.values(...options) ?? []).map(({ marked }) => ({
    ...REMOTE,
    script: marked.replace(/^commands=\[?|(?<=")\]$/g, "").replace(/^"(.*)"$/s, "$1"),
  }));

const COPIES = ["cp", "mv", "scp", "sync", "rsync", "copy", "move", "copyto", "moveto"];

/** A tool that copies to and from buckets, and prints what is in them. */
export const BUCKET_CLIENT: Partial<Program> = {
  effects(call, does) {
    const { flags, operands } = call;
    if (hasArgument(call, ...COPIES) && operands.some(isRemote) && !flags.has("dry-run", "dryrun"))
      copyBetweenHosts(operands, does);
  },
  downloads({ invocation }) {
    const words = textsOf(invocation.args).join(" ");
    return /^(?:storage )?cat |\bcp (?:s3|gs):\/\/\S+ -(?: |$)/.test(words) ? [] : undefined;
  },
};

/** `tool ... exec NAME -- command`, or without the dashes. */
export const inContainerBy =
  (subcommands: string) =>
  (call: Call): Launch[] => {
    const { args } = call.invocation;
    const name = leadingOperands(call)[matchPatterns(`* ${subcommands}`, call)?.namesFrom ?? -1]?.word;
    return name ? asCommand(call.afterDashes ?? args.slice(args.indexOf(name) + 1), CONTAINER) : [];
  };

export const CONTAINER = { machine: "container" } as const;

/** `tool cp NAME:path here` */
export const copiesFromContainer: Program["effects"] = ({ operands }, does) => {
  const [from, to] = operands.slice(-2);
  if (operands.at(-3)?.text === "cp" && from && to && isRemote(from)) copyBetweenHosts([from, to], does, true);
};
