import { type Program, program, readCall } from "../command.ts";
import type { Invocation } from "../invocation.ts";
import { type OptionList, parseOptions } from "../options.ts";
import { literal, type Word } from "../word.ts";
import { asCommand, asScript, type Launch, type Unwrapper } from "./launch.ts";

const LEADING = { stopAtOperand: true };
const REMOTE = { machine: "remote" } as const;
const CONTAINER = { machine: "container" } as const;

const SSH_OPTIONS = "B= b= c= D= E= e= F= I= i= J= L= l= m= O= o= P= p= Q= R= S= W= w=";

const ssh: Unwrapper = ({ args, stdin }) => {
  // Options may follow the host as well.
  const afterHost = parseOptions(args, SSH_OPTIONS, LEADING).operands.slice(1);
  const { operands } = parseOptions(afterHost, SSH_OPTIONS, LEADING);
  return operands.length === 0 && (stdin?.text || stdin?.origin === "download")
    ? asCommand([literal("sh")], REMOTE)
    : asScript(operands, REMOTE);
};

const RUN_OPTIONS = `e|env= env-file= u|user= w|workdir= v|volume= mount= volumes-from= p|publish= name= network|net=
  entrypoint= platform= l|label= m|memory= cpus= h|hostname= device= cap-add= cap-drop= add-host= restart= pull= gpus=
  security-opt= shm-size= tmpfs= ulimit= link= pid= ipc= log-driver= log-opt= index= detach-keys=`;

/** The program that an image starts, for those that are one tool: `hashicorp/terraform:1.9`. */
function toolOfImage(image: Word | undefined): Word | undefined {
  const tool = /\/(terraform|kubectl|helm|rclone|restic|mc|aws)(?:-cli)?(?::[^/]*)?$/.exec(image?.text ?? "")?.[1];
  return tool ? literal(tool) : undefined;
}

function inContainer(tool: Program, subcommand: string, invocation: Invocation): Launch[] {
  const call = readCall(tool.sub(subcommand, RUN_OPTIONS, LEADING), invocation);
  if (!call) return [];
  const { flags, operands } = call;
  // A fresh container that is handed nothing has nothing to lose.
  const reaches = flags.has("volume", "mount", "volumes-from", "device", "privileged", "network", "env", "env-file");
  if (subcommand === "run" && invocation.program !== "docker-compose" && !reaches) return [];
  const words = operands.slice(operands[1]?.text === "--" ? 2 : 1);
  const entrypoint = flags.value("entrypoint") ?? (subcommand === "run" ? toolOfImage(operands[0]) : undefined);
  // In the working tree, mounted, a relative name means what it means outside.
  const workdir = flags.value("workdir");
  const isTree = flags.values("volume").some(({ text }) => {
    const [source, target] = text.split(":");
    return target === workdir?.text && (source === "." || source === invocation.cwd);
  });
  return asCommand(entrypoint ? [entrypoint, ...words] : words, { ...CONTAINER, cwd: isTree ? undefined : workdir });
}

const docker: Unwrapper = (invocation) => {
  if (!invocation.args.some(({ text }) => text === "exec" || text === "run")) return [];
  const tool = program("docker", "H|host= c|context= config= f|file= p|project-name= profile= env-file=");
  const subcommands = ["exec", "run", "container exec|run", "compose exec|run"];
  return subcommands.flatMap((subcommand) => inContainer(tool, subcommand, invocation));
};

/** `tool ... exec NAME -- command`, or without the dashes. */
const exec =
  (subcommand: string, options: OptionList): Unwrapper =>
  (invocation) => {
    const call = readCall(program(invocation.program, options).sub(subcommand), invocation);
    const name = call?.operands[0];
    if (!call || !name) return [];
    return asCommand(call.afterDashes ?? invocation.args.slice(invocation.args.indexOf(name) + 1), CONTAINER);
  };

/** `tool ssh ... --command STRING` */
const sshOption =
  (option: string): Unwrapper =>
  ({ args }) => {
    if (!args.some(({ text }) => text === "ssh")) return [];
    return asScript(parseOptions(args, `${option}|command=`).flags.values("command"), REMOTE);
  };

const ansible: Unwrapper = ({ args }) => {
  const { flags } = parseOptions(args, "m|module-name= a|args= C|check");
  const runsCommand = /(?:^|\.)(?:shell|command|raw)$/.test(flags.value("module-name")?.text ?? "command");
  return runsCommand && !flags.has("check") ? asScript(flags.values("args"), REMOTE) : [];
};

const heroku: Unwrapper = (invocation) => {
  const call = readCall(program("heroku", "a|app= r|remote= s|size= e|env=", LEADING).sub("run"), invocation);
  return asScript(call?.operands ?? [], REMOTE);
};

/** Programs that start a command on another machine or in a container. */
export const elsewhere = (): Record<string, Unwrapper> => ({
  "ssh|autossh|mosh|dbclient": ssh,
  "pssh|parallel-ssh|pdsh|clush": ({ args }) =>
    asScript(parseOptions(args, "h= H= l= w= g= t= p= x=", LEADING).operands, REMOTE),
  "docker|podman|nerdctl|docker-compose|podman-compose": docker,
  "kubectl|oc|k": exec("exec|rsh", "n|namespace= c|container= context= kubeconfig="),
  "lxc|incus|multipass": exec("exec", "project= user= cwd= env="),
  "gcloud|vagrant": sshOption("c"),
  adb: (invocation) =>
    asScript(readCall(program("adb", "s= t=", LEADING).sub("shell"), invocation)?.operands ?? [], REMOTE),
  minikube: ({ args }) => (args[0]?.text === "kubectl" ? asCommand(args.filter(({ text }) => text !== "--")) : []),
  "fly|flyctl": sshOption("C"),
  ansible,
  heroku,
});
