import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING_GNU } from "../../syntax/options.ts";
import { asCommand, asScript, type Launch, withAssignments } from "../../syntax/shell/launch.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import { hasOnly } from "../operands.ts";

const isRoot = (user: Word | undefined) => !user || /^(?:root|#?0)$/.test(user.text);

function startedBySudo({ flags, operands, invocation: { stdin } }: Call): Launch[] {
  if (flags.has("list", "edit", "validate", "version", "help")) return [];
  const setting = { elevated: isRoot(flags.value("user")), cwd: flags.value("chdir") };
  if (!flags.has("login", "shell")) return withAssignments(operands, setting);
  if (operands.length === 0) return stdin ? asCommand([literal("sh")], setting) : [];
  return operands.length === 1 ? asScript(operands, setting) : withAssignments(operands, setting);
}

function startedBySu({ flags, operands, invocation: { stdin } }: Call): Launch[] {
  if (flags.has("user")) return asCommand(operands, { elevated: isRoot(flags.value("user")) });
  const setting = { elevated: isRoot(operands.find((word) => word.text !== "-")) };
  if (flags.has("command")) return asScript(flags.values("command"), setting);
  return stdin ? asCommand([literal("sh")], setting) : [];
}

/** Programs that start a command as another user. */
export default [
  program({
    names: ["sudo", "sudo-rs", "doas", "pkexec", "run0", "gksudo", "kdesudo"],
    isComplete: hasOnly("u g n E H k l v e"),
    options: `u|user= g|group= C|close-from= D|chdir= h|host= p|prompt= R|chroot= r|role= t|type= U|other-user= T|command-timeout=
      l|list e|edit v|validate V|version i|login s|shell`,
    style: LEADING_GNU,
    launches: startedBySudo,
    effects({ flags, operands }, does) {
      if (flags.has("edit")) for (const word of operands) does.open(word);
    },
  }),
  program({
    names: ["su", "runuser"],
    options: "c|command|session-command= s|shell= g|group= G= u|user= w=",
    launches: startedBySu,
  }),
];
