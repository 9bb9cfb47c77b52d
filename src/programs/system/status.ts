import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { GNU } from "../../syntax/options.ts";
import { literal, type Stream, type Word } from "../../syntax/shell/word.ts";
import { queries, worksBare } from "../everyday.ts";
import { operandBeyond } from "../only-reads.ts";
import { hasOperand } from "../operands.ts";

const lister = (processes: readonly Word[] | undefined): Stream => ({ origin: "program", processes });

const CHANGE_THE_JOURNAL = words(`rotate flush sync vacuum-size vacuum-time vacuum-files setup-keys
  update-catalog relinquish-var smart-relinquish-var cursor-file`);

/** Programs that tell how the machine is doing. */
export default [
  program({
    names: ["uname", "df", "du", "stat", "id", "groups", "who", "w", "uptime", "free", "nproc", "tty", "pstree"],
    onlyReads: true,
    printsNoSecrets: true,
  }),
  program({
    names: ["lsblk", "lscpu", "lsusb", "lsmod", "locale", "cal", "whereis", "getconf"],
    onlyReads: true,
    printsNoSecrets: true,
  }),
  program({
    names: ["pgrep", "pidof"],
    prints: ({ invocation }) => lister(invocation.args),
    onlyReads: true,
    printsNoSecrets: true,
  }),
  program({
    names: ["ps"],
    prints: ({ invocation }) =>
      lister(/^(?:-[eA]|-?a[uw]*x)/.test(invocation.args[0]?.text ?? "") ? [literal(".")] : undefined),
    onlyReads: true,
    // `ps e` prints each process's environment.
    printsNoSecrets: (call) => !hasOperand(call, /^[a-z]*e/),
  }),
  program({
    names: ["date"],
    options: "s|set= d|date= f|file= r|reference= I|iso-8601=? rfc-3339= u|utc R|rfc-email",
    style: GNU,
    onlyReads: {
      unlessOption: ["set"],
      unless: ({ operands }) => operands.find(({ text }) => !text.startsWith("+"))?.text,
    },
    printsNoSecrets: true,
  }),
  program({
    names: ["hostname"],
    options: "F|file= b|boot",
    onlyReads: { unlessOption: ["file", "boot"], unless: operandBeyond(0) },
    printsNoSecrets: true,
  }),
  program({
    names: ["ss"],
    options: "K|kill D|diag=",
    onlyReads: { unlessOption: ["kill", "diag"] },
    printsNoSecrets: true,
  }),
  program({
    names: ["dmesg"],
    options: "c|read-clear C|clear D|console-off E|console-on n|console-level= l|level= f|facility=",
    onlyReads: { unlessOption: ["read-clear", "clear", "console-off", "console-on", "console-level"] },
  }),
  program({ names: ["journalctl"], options: "cursor=", onlyReads: { unlessOption: CHANGE_THE_JOURNAL } }),
  program({
    names: ["netstat", "lsof"],
    printsNoSecrets: true,
    subcommands: [queries("*", "t u l n p a P i=?", /^:\d+$/)],
  }),
  program({ names: ["top", "htop", "btop"], subcommands: [worksBare()] }),
];
