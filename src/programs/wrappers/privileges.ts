import { LEADING_GNU, parseOptions } from "../../syntax/options.ts";
import { asCommand, asScript, type Unwrapper } from "../../syntax/shell/launch.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import { withAssignments } from "./prefixes.ts";

const SUDO_OPTIONS = `u|user= g|group= C|close-from= D|chdir= h|host= p|prompt= R|chroot= r|role= t|type= U|other-user=
  T|command-timeout= l|list e|edit v|validate V|version i|login s|shell`;

const isRoot = (user: Word | undefined) => !user || /^(?:root|#?0)$/.test(user.text);

const sudo: Unwrapper = ({ args, stdin }) => {
  const { flags, operands } = parseOptions(args, SUDO_OPTIONS, LEADING_GNU);
  if (flags.has("list", "edit", "validate", "version", "help")) return [];
  const setting = { elevated: isRoot(flags.value("user")), cwd: flags.value("chdir") };
  if (!flags.has("login", "shell")) return withAssignments(operands, setting);
  if (operands.length === 0) return stdin ? asCommand([literal("sh")], setting) : [];
  return operands.length === 1 ? asScript(operands, setting) : withAssignments(operands, setting);
};

const su: Unwrapper = ({ args, stdin }) => {
  const { flags, operands } = parseOptions(args, "c|command|session-command= s|shell= g|group= G= u|user= w=");
  if (flags.has("user")) return asCommand(operands, { elevated: isRoot(flags.value("user")) });
  const setting = { elevated: isRoot(operands.find((word) => word.text !== "-")) };
  if (flags.has("command")) return asScript(flags.values("command"), setting);
  return stdin ? asCommand([literal("sh")], setting) : [];
};

/** Programs that start a command as another user. */
export const privileges = (): Record<string, Unwrapper> => ({
  "sudo|sudo-rs|doas|pkexec|run0|gksudo|kdesudo": sudo,
  "su|runuser": su,
});
