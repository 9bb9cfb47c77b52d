import { normalise } from "../../base/paths.ts";
import { type Call, type Command, command, readCall } from "../../syntax/command.ts";
import { LEADING } from "../../syntax/options.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { type Launch, withAssignments } from "../../syntax/shell/launch.ts";
import { literal, textsOf, type Word } from "../../syntax/shell/word.ts";
import { hasArgument } from "../operands.ts";
import { CONTAINER } from "./elsewhere.ts";

const RUN_OPTIONS = `e|env= env-file= u|user= w|workdir= v|volume= mount= volumes-from= p|publish= name= network|net=
  entrypoint= platform= l|label= m|memory= cpus= h|hostname= device= cap-add= cap-drop= add-host= restart= pull= gpus=
  security-opt= shm-size= tmpfs= ulimit= link= pid= ipc= log-driver= log-opt= index= detach-keys= rm privileged init -diPtT`;

/** The program that an image starts, for those that are one tool: `hashicorp/terraform:1.9`. */
function toolOfImage(image: Word | undefined): Word | undefined {
  const tool = /\/(terraform|kubectl|helm|rclone|restic|mc|aws)(?:-cli)?(?::[^/]*)?$/.exec(image?.text ?? "")?.[1];
  return tool ? literal(tool) : undefined;
}

/** Makes the paths under a folder relative, in an argument or in the script that it holds. */
function relativeTo(folder: string, word: Word, { holes }: Knowledge): Word {
  const marked = ` ${word.marked}`.replaceAll(` ${folder}/`, " ./").slice(1);
  return marked === word.marked ? word : holes.word(marked, word.kind === "glob");
}

function inContainer(tool: Command, subcommand: string, invocation: Invocation, known: Knowledge): Launch[] {
  const call = readCall(tool.sub(subcommand, RUN_OPTIONS, LEADING), invocation);
  if (!call) return [];
  const { flags, operands } = call;
  const isFresh =
    /^(?:container )?run$/.test(textsOf(call.subcommand).join(" ")) &&
    !invocation.program.endsWith("compose") &&
    !flags.has("mount", "volumes-from", "device", "privileged");
  // A fresh container that is handed nothing has nothing to lose.
  if (isFresh && !flags.has("volume", "network", "env", "env-file")) return [];
  const words = operands.slice(operands[1]?.text === "--" ? 2 : 1);
  const entrypoint = flags.value("entrypoint") ?? (subcommand === "run" ? toolOfImage(operands[0]) : undefined);
  // In the working tree, mounted, a relative name means what it means outside.
  const workdir = flags.value("workdir");
  const volumes = flags.values("volume").map(({ text }) => text.split(":"));
  const tree = volumes.find(([source]) => source === "." || source === invocation.cwd)?.[1];
  const cwd = workdir?.text === tree ? undefined : workdir;
  const command = tree && !cwd ? words.map((word) => relativeTo(tree, word, known)) : words;
  // With the host's root in it, or a volume that the line does not show, any path may be the host's.
  const mounts = volumes.map(([source, path = ""]) => (source !== "/" && path.startsWith("/") ? normalise(path) : "/"));
  const setting = { ...CONTAINER, cwd, mounts: isFresh ? mounts : undefined };
  const variables = flags.values("env").filter(({ marked }) => /^\w+=/.test(marked));
  return withAssignments([...variables, ...(entrypoint ? [entrypoint] : []), ...command], setting);
}

export const DOCKER_OPTIONS = `H|host= url= c|context= connection= config= l|log-level= tlscacert= tlscert= tlskey=
  p|project-name= project-directory= profile= env-file=`;

// Before `run` and `exec`, `-f` can only be Compose's.
const DOCKER = command("docker", `${DOCKER_OPTIONS} f|file=`);

export function startedByDocker(call: Call, known: Knowledge): Launch[] {
  if (!hasArgument(call, "exec", "run")) return [];
  const subcommands = ["exec", "run", "container exec|run", "compose exec|run"];
  return subcommands.flatMap((subcommand) => inContainer(DOCKER, subcommand, call.invocation, known));
}
