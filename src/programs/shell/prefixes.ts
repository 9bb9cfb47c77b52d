import { program } from "../../model/program.ts";
import { asScript } from "../../syntax/shell/launch.ts";
import { asidesIn } from "../code-sources.ts";
import { hasOnly } from "../operands.ts";
import { scriptWrapper, stringOrWords, wrapper } from "./wrapping.ts";

/** Programs that start the command given in their arguments, on this machine and as the same user. */
export default [
  program({ names: ["nohup", "setsid", "unbuffer", "chronic", "fakeroot", "torsocks", "torify"], ...wrapper("-fiw") }),
  program({ names: ["busybox", "toybox", "coreutils", "shx"], ...wrapper() }),
  program({
    names: ["catchsegv", "valgrind", "firejail", "eatmydata", "nocache", "gamemoderun", "dbus-run-session"],
    ...wrapper(),
  }),
  program({ names: ["cross-env", "linux32", "linux64", "winpty", "and", "or", "not", "begin"], ...wrapper() }),
  program({ names: ["arch"], ...wrapper(), onlyReads: true }),
  program({ names: ["proxychains", "proxychains4"], ...wrapper("f=") }),
  program({ names: ["time"], ...wrapper("f|format= o|output= -apv"), onlyReads: { unlessOption: ["output"] } }),
  program({ names: ["nice"], ...wrapper("n|adjustment="), onlyReads: true }),
  program({
    names: ["timeout"],
    ...wrapper("k|kill-after= s|signal= -v foreground preserve-status", { skips: 1 }),
    onlyReads: true,
  }),
  program({ names: ["ionice"], ...wrapper("c|class= n|classdata=", { inert: ["p"] }) }),
  program({ names: ["stdbuf"], isComplete: hasOnly("i o e"), ...wrapper("i|input= o|output= e|error=") }),
  program({ names: ["caffeinate"], ...wrapper("t= w= -dimsu") }),
  program({ names: ["sshpass"], ...wrapper("p= f= d= P= -ev") }),
  program({ names: ["rlwrap"], ...wrapper("f= H= s= C= S=") }),
  program({ names: ["strace", "ltrace"], ...wrapper("e= o= p= s= u= E= P= -cfrtTy") }),
  program({
    names: ["systemd-run"],
    ...wrapper("u|unit= p|property= E|setenv= uid= gid= on-calendar= on-active= slice= description="),
  }),
  program({ names: ["systemd-inhibit"], ...wrapper("what= who= why= mode=") }),
  program({ names: ["xvfb-run"], ...wrapper("s|server-args= n= f= e= -a") }),
  program({ names: ["nsenter", "unshare"], ...wrapper("t|target= S|setuid= G|setgid=") }),
  program({ names: ["setpriv", "prlimit", "numactl"], ...wrapper("reuid= regid=") }),
  program({ names: ["screen"], ...wrapper("S= c= t= p= e= T= -dDLm", { inert: ["X", "r", "x"] }) }),
  program({ names: ["taskset", "chrt"], ...wrapper("", { skips: 1, inert: ["p"] }) }),
  // Under another root, any path may lie in one of a container's mounts.
  program({
    names: ["chroot", "arch-chroot"],
    ...wrapper("userspec= groups=", { skips: 1, setting: { mounts: ["/"] } }),
  }),
  program({ names: ["repeat", "gosu", "su-exec", "faketime", "envdir", "envchain"], ...wrapper("", { skips: 1 }) }),
  program({ names: ["dotenv", "dotenv-cli"], ...wrapper("e= v= f=") }),
  program({ names: ["env-cmd"], ...wrapper("f|file= e|environments= r|rc-file=") }),
  program({ names: ["flock"], ...stringOrWords("w|wait|timeout= E|conflict-exit-code= -nosux") }),
  program({ names: ["script", "sg"], ...stringOrWords("-aef") }),
  program({ names: ["entr"], ...scriptWrapper("-acdnprsz") }),
  program({
    names: ["watch"],
    isComplete: hasOnly("n d t"),
    ...scriptWrapper("n|interval= q|equexit= d|differences=? c|color x|exec -begpt"),
  }),
  program({ names: ["watchexec"], ...scriptWrapper("e|exts= w|watch= i|ignore= f|filter=") }),
  program({
    names: ["hyperfine"],
    options: "p|prepare= s|setup= c|cleanup= n|command-name= w|warmup= r|runs=",
    launches: ({ flags, operands }) =>
      [...flags.values("prepare", "setup", "cleanup"), ...operands].flatMap((word) => asScript([word])),
  }),
  program({
    names: ["concurrently"],
    options: "n|names= p|prefix= c|prefix-colors=",
    launches: ({ operands }) => operands.flatMap((word) => asScript([word])),
  }),
  program({ names: ["gdb"], launches: (call) => asidesIn(call, /^shell (.+)/s) }),
];
