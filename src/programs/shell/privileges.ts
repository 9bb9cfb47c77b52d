import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING_GNU } from "../../syntax/options.ts";
import { asCommand, asScript, type Launch, type LaunchSetting, withAssignments } from "../../syntax/shell/launch.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import { hasOnly } from "../operands.ts";

/** `keepsHome`: an option hands on the caller's variables. */
function asUser(word: Word | undefined, isLogin: boolean, keepsHome = false): LaunchSetting {
  const user = word?.text.replace(/^#?0$/, "root") ?? "root";
  return { elevated: user === "root", user: keepsHome && !isLogin ? undefined : user, isLogin };
}

function startedBySudo({ flags, operands, invocation: { stdin } }: Call): Launch[] {
  if (flags.has("list", "edit", "validate", "version", "help")) return [];
  const setting = { ...asUser(flags.value("user"), flags.has("login"), flags.has("E")), cwd: flags.value("chdir") };
  if (!flags.has("login", "shell")) return withAssignments(operands, setting);
  if (operands.length === 0) return stdin ? asCommand([literal("sh")], setting) : [];
  return operands.length === 1 ? asScript(operands, setting) : withAssignments(operands, setting);
}

function startedBySu({ flags, operands, invocation: { stdin } }: Call): Launch[] {
  if (flags.has("user")) return asCommand(operands, asUser(flags.value("user"), false, flags.has("m")));
  const user = operands.find(({ text }) => text !== "-");
  const setting = asUser(user, flags.has("login") || operands[0]?.text === "-", flags.has("m"));
  if (flags.has("command")) return asScript(flags.values("command"), setting);
  return stdin ? asCommand([literal("sh")], setting) : [];
}

const SUDO_OPTIONS = `u|user= g|group= C|close-from= D|chdir= h|host= p|prompt= R|chroot= r|role= t|type= U|other-user=
  T|command-timeout= l|list e|edit v|validate V|version i|login s|shell E|preserve-env -AbBHkKnNPS`;

/** Programs that start a command as another user. */
export default [
  program({
    names: ["sudo", "sudo-rs", "doas", "pkexec", "run0", "gksudo", "kdesudo"],
    isComplete: hasOnly("u g n E H k l v"),
    options: SUDO_OPTIONS,
    style: LEADING_GNU,
    launches: startedBySudo,
    effects({ flags, operands }, does) {
      if (flags.has("edit")) for (const word of operands) does.open(word);
    },
    printsNoSecrets: true,
  }),
  program({
    names: ["su", "runuser"],
    options: "c|command|session-command= s|shell= g|group= G= u|user= w= l|login m|p|preserve-environment",
    launches: startedBySu,
  }),
];
