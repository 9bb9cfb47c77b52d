import { lists } from "../../base/names.ts";
import { basename } from "../../base/paths.ts";
import { type Program, program } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { stops } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { asCommand } from "../../syntax/shell/launch.ts";
import { literal, soleHole, textsOf } from "../../syntax/shell/word.ts";
import { hasOperand } from "../operands.ts";

/** The processes that `kill` is aimed at: all that follows its signal. A negative number names a group. */
function victims({ invocation: { args } }: Call): string[] {
  const [first = "", second] = textsOf(args);
  if (/^-(?:[0lL]|-list)$/.test(first) || (first === "-s" && second === "0")) return [];
  if (["-s", "-n", "--signal"].includes(first)) return textsOf(args.slice(2));
  return textsOf(args.slice(first.startsWith("-") ? 1 : 0));
}

const VITAL = ["init", "systemd", "launchd", "sshd", "dbus-daemon", "Xorg"];
const DATABASE_SERVERS = `postgres postgresql postmaster mysql mysqld mariadb mariadbd mongod mongo mongodb redis redis-server
  valkey-server etcd elasticsearch cassandra clickhouse clickhouse-server influxd sqlservr oracle cockroach kafka rabbitmq`;

/** Signals are written `-9`, `-KILL`, `-s SIGKILL` or `--signal=kill`. */
const sends = ({ flags }: Call, ...signals: string[]) =>
  flags.all.some(({ names, spelling, value }) =>
    signals.includes((value && names.includes("signal") ? value.text : spelling).toUpperCase().replace(/^SIG/, "")),
  );

/** These signals ask a server to reload, or only whether it is there. */
const onlyNudges = (call: Call) => sends(call, "HUP", "USR1", "USR2", "CONT", "0", "1");

function killsAll(call: Call): boolean {
  const { flags, operands, invocation } = call;
  if (invocation.program === "kill") return victims(call).includes("-1");
  if (sends(call, "0")) return false;
  if (invocation.program === "killall5" || hasOperand(call, /^(?:\.[*+]?|\^|\*|)$/)) return true;
  return flags.has("v", "inverse")
    ? invocation.program === "pkill"
    : operands.length === 0 && flags.has("user", "euid", "uid") && !flags.has("n", "newest");
}

const rules = () => [
  rule({
    id: "system.kill-all",
    isRoutineInScripts: true,
    when: killsAll,
    verdict: "ask",
    reason: "Kills every process it can, and their unsaved work.",
    matches: ["kill -9 -1", "kill -s KILL -- -1", "pkill -u dev", "pkill -9 -f .", "killall5 -9"],
    ignores: ["kill -1 4242", "kill -9 4242", "pkill -u dev node", "killall firefox", "kill -l"],
  }),
  rule({
    id: "system.kill-vital",
    isRoutineInScripts: true,
    when: (call) =>
      !onlyNudges(call) &&
      (call.invocation.program === "kill"
        ? victims(call).includes("1")
        : call.operands.some(({ text }) => VITAL.includes(text))),
    verdict: "ask",
    reason: "Kills a process that the system or login depends on.",
    matches: ["kill -9 1", "pkill sshd", "killall -9 systemd"],
    ignores: ["kill -HUP 1", "kill %1", "pkill -HUP sshd"],
  }),
  rule({
    id: "system.kill-database",
    isRoutineInScripts: true,
    when: (call) =>
      sends(call, "9", "KILL") && call.operands.some(({ text }) => lists(DATABASE_SERVERS, basename(text))),
    verdict: "ask",
    reason: "Kills a database server with no clean shutdown.",
    advice: "Its service manager can stop it cleanly.",
    matches: ["pkill -9 postgres", "killall -s KILL mysqld", "kill -9 $(pgrep mongod)"],
    ignores: ["pkill redis-server", "pkill -9 -u postgres psql"],
  }),
];

// Signal names are bundled like options, so each option is read whole.
const KILLER: Partial<Program> = {
  style: { singleDash: true },
  subcommands: [stops((call) => call.operands.length > 0 && !onlyNudges(call) && !call.flags.has("l", "L"))],
  rules,
};

export default [
  program({
    names: ["kill"],
    options: "s|signal= n=",
    ...KILLER,
    // `kill $(pgrep name)` does what `pkill name` does.
    launches({ invocation: { args } }) {
      const signal = args
        .filter(({ text }) => /^(?:-|[A-Z]+\d?$)/.test(text))
        .slice(0, 2)
        .map((word) => (word.text === "-s" ? literal("--signal") : word));
      const searches = args.map((word) => soleHole(word)?.stream?.processes);
      return searches.flatMap((search) => (search ? asCommand([literal("pkill"), ...signal, ...search]) : []));
    },
  }),
  program({
    names: ["pkill"],
    options: "u|euid= U|uid= signal= s|session= t|terminal= P|parent= g|pgroup= F|pidfile=",
    ...KILLER,
  }),
  program({ names: ["killall", "killall5"], options: "u|user= s|signal= o|older-than= y|younger-than=", ...KILLER }),
];
