import { family, program } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { type Call, command } from "../../syntax/command.ts";
import { asCommand } from "../../syntax/shell/launch.ts";
import { literal, soleHole } from "../../syntax/shell/word.ts";
import { hasOperand } from "../operands.ts";

/** The processes that `kill` is aimed at: all that follows its signal. A negative number names a group. */
function victims({ invocation: { args } }: Call): string[] {
  const [first = "", second] = args.map(({ text }) => text);
  if (/^-(?:[0lL]|-list)$/.test(first) || (first === "-s" && second === "0")) return [];
  return args.slice(/^-[sn]$|^--signal$/.test(first) ? 2 : first.startsWith("-") ? 1 : 0).map(({ text }) => text);
}

const onlyReloads = ({ invocation }: Call) =>
  invocation.args.some(({ text }) => /^-?(?:SIG)?(?:HUP|USR[12])$|^-[01]$/.test(text));

export const processRules = family("kill pkill killall killall5", () => {
  const kill = command("kill");
  // Signal names are bundled like options, so each option is read whole.
  const byName = command("pkill|killall", "u|user|euid= U|uid= s|signal= t|terminal= P|parent= g= F|pidfile=", {
    singleDash: true,
  });
  return [
    rule({
      id: "system.kill-all",
      isRoutineInScripts: true,
      on: [kill, byName, command("killall5")],
      when(call) {
        const { flags, operands, invocation } = call;
        if (invocation.program === "kill") return victims(call).includes("-1");
        if (flags.has("0")) return false;
        if (invocation.program === "killall5" || hasOperand(call, /^(?:\.[*+]?|\^|\*|)$/)) return true;
        return flags.has("v", "inverse")
          ? invocation.program === "pkill"
          : operands.length === 0 && flags.has("user", "uid") && !flags.has("n", "newest");
      },
      verdict: "ask",
      reason: "Kills every process it can, and their unsaved work.",
      matches: ["kill -9 -1", "kill -s KILL -- -1", "pkill -u dev", "pkill -9 -f .", "killall5 -9"],
      ignores: ["kill -1 4242", "kill -9 4242", "pkill -u dev node", "killall firefox", "kill -l"],
    }),
    rule({
      id: "system.kill-vital",
      isRoutineInScripts: true,
      on: [kill, byName],
      when: (call) =>
        !onlyReloads(call) &&
        (call.invocation.program === "kill"
          ? victims(call).includes("1")
          : hasOperand(call, /^(?:init|systemd|launchd|sshd|dbus-daemon|Xorg)$/)),
      verdict: "ask",
      reason: "Kills a process that the system or login depends on.",
      matches: ["kill -9 1", "pkill sshd", "killall -9 systemd"],
      ignores: ["kill -HUP 1", "kill %1", "pkill -HUP sshd"],
    }),
  ];
});

export const kill = program({
  names: ["kill"],
  // `kill $(pgrep name)` does what `pkill name` does.
  launches({ invocation: { args } }) {
    const signal = args.filter(({ text }) => /^(?:-|[A-Z]+\d?$)/.test(text)).slice(0, 2);
    const searches = args.map((word) => soleHole(word)?.stream?.processes);
    return searches.flatMap((search) => (search ? asCommand([literal("pkill"), ...signal, ...search]) : []));
  },
});
