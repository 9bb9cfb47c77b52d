import type { Description } from "../../model/program.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import type { OptionList, Options } from "../../syntax/options.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import type { Launch } from "../../syntax/shell/launch.ts";
import { asScript } from "../../syntax/shell/launch.ts";
import { statementsOf } from "../code-sources.ts";
import { copyBetweenHosts, isRemote, sendFile, sendStdin } from "../network/sending.ts";
import { REMOTE, SSH_OPTIONS } from "../network/ssh.ts";
import { behind, firstOperand, hasArgument, operandsBehind } from "../operands.ts";
import { secretsOf } from "../outputs.ts";
import { runner } from "../shell/wrapping.ts";

/** `tool ssh ... --command STRING`, or `tool ssh ... -- command` */
const sshOption =
  (letter: string) =>
  (call: Call): Launch[] => {
    if (!hasArgument(call, "ssh")) return [];
    const { flags, afterDashes = [] } = parseOptions(call.invocation.args, `${letter}|command=`);
    return asScript([...flags.values("command"), ...parseOptions(afterDashes, SSH_OPTIONS, LEADING).operands], REMOTE);
  };

/** `tool SUBCOMMAND [TARGET] command`: runs the operands behind the first `skips`. */
const remotely =
  (subcommand: string, options: OptionList, skips = 0) =>
  (call: Call): Launch[] =>
    asScript(operandsBehind(subcommand, options, call).slice(skips), REMOTE);

/** A cloud's way to run a script on a machine: an option's values, bare or as `commands=["..."]`. */
const remoteScripts = (given: Options | undefined, ...options: string[]): Launch[] =>
  (given?.flags.values(...options) ?? []).map(({ marked }) => ({
    ...REMOTE,
    script: marked.replace(/^commands=\[?|(?<=")\]$/g, "").replace(/^"(.*)"$/s, "$1"),
  }));

const COPIES = ["cp", "mv", "scp", "sync", "rsync", "copy", "move", "copyto", "moveto"];

/** A tool that copies to and from buckets, and prints what is in them. */
const BUCKET_CLIENT: Partial<Description> = {
  options: "profile= region= acl= exclude= include= config=",
  effects(call, does) {
    const { flags, operands } = call;
    if (hasArgument(call, ...COPIES) && operands.some(isRemote) && !flags.has("dry-run", "dryrun"))
      copyBetweenHosts(operands, does);
  },
  downloads({ invocation }) {
    const words = invocation.args.map(({ text }) => text).join(" ");
    return /^(?:storage )?cat |\bcp (?:s3|gs):\/\/\S+ -(?: |$)/.test(words) ? [] : undefined;
  },
};

const printsApiReply = (call: Call) => (firstOperand(call) === "api" ? [] : undefined);

/** Platforms' tools that start commands, run statements or move files somewhere else. */
export const remoteTools = [
  program({
    names: ["aws"],
    ...BUCKET_CLIENT,
    launches: (call) =>
      remoteScripts(behind(call, ["send-command", "execute-command"], "parameters= command="), "parameters", "command"),
    runs: (call) =>
      statementsOf("sql", behind(call, ["execute-statement", "start-query-execution"], "sql|statement|query-string="), [
        "sql",
      ]),
  }),
  program({
    names: ["gcloud"],
    ...BUCKET_CLIENT,
    launches: sshOption("c"),
    runs: (call) => statementsOf("sql", behind(call, ["execute-sql", "connect"], "sql="), ["sql"]),
  }),
  program({ names: ["gsutil", "rclone"], ...BUCKET_CLIENT }),
  program({
    names: ["az"],
    launches: (call) => remoteScripts(behind(call, ["run-command"], "script|scripts="), "scripts"),
  }),
  program({ names: ["vagrant", "cf"], launches: sshOption("c") }),
  program({
    names: ["fly", "flyctl"],
    launches: sshOption("C"),
    runs: (call) => statementsOf("sql", behind(call, ["connect"])),
  }),
  program({
    names: ["railway"],
    launches: runner("run", "s|service= e|environment="),
    runs: (call) => statementsOf("sql", behind(call, ["connect"])),
  }),
  program({
    names: ["heroku"],
    launches: remotely("run|run:detached", "a|app= r|remote= s|size= e|env="),
    runs: (call) => [
      ...statementsOf("sql", behind(call, ["psql", "pg:psql"], "c|command= f|file= a="), ["command"], ["file"]),
      ...statementsOf("redis", behind(call, ["redis:cli"])),
    ],
  }),
  program({
    names: ["wrangler"],
    runs: (call) =>
      call.flags.has("local")
        ? []
        : statementsOf("sql", behind(call, ["execute"], "command= file="), ["command"], ["file"]),
  }),
  program({
    names: ["ansible"],
    options: "m|module-name= a|args= C|check",
    launches({ flags }) {
      const runsCommand = /(?:^|\.)(?:shell|command|raw)$/.test(flags.value("module-name")?.text ?? "command");
      return runsCommand && !flags.has("check") ? asScript(flags.values("args"), REMOTE) : [];
    },
  }),
  program({
    names: ["salt", "salt-ssh", "salt-call"],
    launches: (call) =>
      asScript(behind(call, ["cmd.run", "cmd.shell", "cmd.run_all"])?.operands.slice(0, 1) ?? [], REMOTE),
  }),
  program({ names: ["adb"], launches: remotely("shell", "s= t=") }),
  program({ names: ["tsh", "tailscale"], launches: remotely("ssh", "l|login= p|port=", 1) }),
  program({ names: ["limactl"], launches: remotely("shell", "workdir=", 1) }),
  program({ names: ["bolt"], launches: remotely("command run", "t|targets=") }),
  program({ names: ["glab"], downloads: printsApiReply }),
  program({
    names: ["gh"],
    options: "d|desc= f|filename=",
    effects({ operands: [noun, verb, ...files] }, does) {
      if (noun?.text !== "gist" || verb?.text !== "create") return;
      sendStdin(does);
      for (const file of files) sendFile(file, does);
    },
    downloads: printsApiReply,
    prints: ({ operands: [noun, verb] }, { known, filtered }) =>
      noun?.text === "auth" && verb?.text === "token" ? secretsOf(`${known.home}/.config/gh/hosts.yml`) : filtered,
  }),
];
