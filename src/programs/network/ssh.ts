import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import { asCommand, asScript, type Launch } from "../../syntax/shell/launch.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import { asidesIn } from "../code-sources.ts";
import { target } from "../targets/naming.ts";
import { COPIES_TO_MACHINE, machineAt } from "./machines.ts";
import { copyBetweenHosts, isLoopback, isRemote, sendFile, sendInput } from "./sending.ts";

export const REMOTE = { machine: "remote" } as const;

export const SSH_OPTIONS = "B= b= c= D= E= e= F= I= i= J= L= l= m= O= o= P= p= Q= R= S= W= w= -AaCfGgKkNnsTtVvXxYy";

const commandsInSettings = (call: Call) => asidesIn(call, /^(?:-o)?(?:Proxy|Local|Remote)Command[= ](.+)/is);

const hostNameAmong = (options: readonly Word[]) =>
  options.map(({ text }) => /^HostName[= ](.+)/i.exec(text)?.[1]).find(Boolean);

function remoteCommand({ operands: [, ...afterHost], invocation: { stdin } }: Call): Launch[] {
  // Options may follow the host as well.
  const { operands } = parseOptions(afterHost, SSH_OPTIONS, LEADING);
  const readsScript = operands.length === 0 && (stdin?.text || stdin?.origin === "download");
  return readsScript ? asCommand([literal("sh")], REMOTE) : asScript(operands, REMOTE);
}

export default [
  program({
    names: ["ssh", "autossh", "mosh", "dbclient"],
    options: `${SSH_OPTIONS} M=?`,
    style: LEADING,
    launches: (call) => [...commandsInSettings(call), ...remoteCommand(call)],
    effects: sendInput,
    reaches: ({ flags, operands }, settings) => [
      machineAt(settings.spell(operands[0]), settings, settings.spell(flags.value("F"))),
      target("machine", [hostNameAmong(flags.values("o"))]),
    ],
    isGateway: true,
  }),
  program({
    names: ["pssh", "parallel-ssh", "pdsh", "clush"],
    options: "h= H= l= w= g= t= p= x=",
    style: LEADING,
    launches: ({ operands }) => asScript(operands, REMOTE),
    reaches: ({ flags }, { spell }) =>
      flags.values("h", "H", "w", "g").map((hosts) => target("machine", [spell(hosts)])),
    isGateway: true,
  }),
  program({
    names: ["scp"],
    options: "i= P= o= F= J= c= l= S= D= X= -ABCOpRrsTv",
    ...COPIES_TO_MACHINE,
    launches: commandsInSettings,
    effects({ flags, operands }, does) {
      if (operands.some(isRemote)) copyBetweenHosts(operands, does, flags.has("r"));
    },
  }),
  program({
    names: ["sftp"],
    launches: commandsInSettings,
    effects({ invocation: { args, stdin } }, does) {
      if (args.some(isLoopback)) return;
      for (const [, path = ""] of stdin?.text?.matchAll(/^[ \t]*m?put (?:-\w+ )*["']?([^\s"']+)/gm) ?? [])
        sendFile(does.around.holes.word(path), does);
    },
  }),
];
