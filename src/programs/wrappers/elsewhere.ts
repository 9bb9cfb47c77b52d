import { LEADING, type OptionList, parseOptions } from "../../syntax/options.ts";
import { asCommand, asScript, operandsBehind, type Unwrapper } from "../../syntax/shell/launch.ts";
import { literal } from "../../syntax/shell/word.ts";

const REMOTE = { machine: "remote" } as const;

const SSH_OPTIONS = "B= b= c= D= E= e= F= I= i= J= L= l= m= O= o= P= p= Q= R= S= W= w=";

const ssh: Unwrapper = ({ args, stdin }) => {
  // Options may follow the host as well.
  const afterHost = parseOptions(args, SSH_OPTIONS, LEADING).operands.slice(1);
  const { operands } = parseOptions(afterHost, SSH_OPTIONS, LEADING);
  return operands.length === 0 && (stdin?.text || stdin?.origin === "download")
    ? asCommand([literal("sh")], REMOTE)
    : asScript(operands, REMOTE);
};

/** `tool ssh ... --command STRING`, or `tool ssh ... -- command` */
const sshOption =
  (option: string): Unwrapper =>
  ({ args }) => {
    if (!args.some(({ text }) => text === "ssh")) return [];
    const { flags, afterDashes = [] } = parseOptions(args, `${option}|command=`);
    const behindDashes = parseOptions(afterDashes, SSH_OPTIONS, LEADING).operands;
    return asScript([...flags.values("command"), ...behindDashes], REMOTE);
  };

/** `tool SUBCOMMAND [TARGET] command`: runs the operands behind the first `skipped`. */
const remotely =
  (subcommand: string, options: OptionList, skipped = 0): Unwrapper =>
  (invocation) =>
    asScript(operandsBehind(subcommand, options, invocation).slice(skipped), REMOTE);

/** A cloud's way to run a script on a machine: the values of one option, under one subcommand. */
const scriptOption =
  (subcommand: RegExp, options: OptionList): Unwrapper =>
  ({ args }) => {
    if (!args.some(({ text }) => subcommand.test(text))) return [];
    const values = parseOptions(args, options).flags.values("script");
    return values.map(({ marked }) => ({
      ...REMOTE,
      script: marked.replace(/^commands=\[?|(?<=")\]$/g, "").replace(/^"(.*)"$/s, "$1"),
    }));
  };

const salt: Unwrapper = ({ args }) => {
  const at = args.findIndex(({ text }) => /^cmd\.(?:run|shell|run_all)$/.test(text));
  return at < 0 ? [] : asScript(args.slice(at + 1, at + 2), REMOTE);
};

const ansible: Unwrapper = ({ args }) => {
  const { flags } = parseOptions(args, "m|module-name= a|args= C|check");
  const runsCommand = /(?:^|\.)(?:shell|command|raw)$/.test(flags.value("module-name")?.text ?? "command");
  return runsCommand && !flags.has("check") ? asScript(flags.values("args"), REMOTE) : [];
};

/** Programs that start a command on another machine. */
export const elsewhere = (): Record<string, Unwrapper> => ({
  "ssh|autossh|mosh|dbclient": ssh,
  "pssh|parallel-ssh|pdsh|clush": ({ args }) =>
    asScript(parseOptions(args, "h= H= l= w= g= t= p= x=", LEADING).operands, REMOTE),
  "gcloud|vagrant|cf": sshOption("c"),
  "fly|flyctl": sshOption("C"),
  ansible,
  "salt|salt-ssh|salt-call": salt,
  heroku: remotely("run|run:detached", "a|app= r|remote= s|size= e|env="),
  adb: remotely("shell", "s= t="),
  "tsh|tailscale": remotely("ssh", "l|login= p|port=", 1),
  limactl: remotely("shell", "workdir=", 1),
  bolt: remotely("command run", "t|targets="),
  aws: scriptOption(/^(?:send|execute)-command$/, "script|parameters|command="),
  az: scriptOption(/^run-command$/, "script|scripts="),
});
