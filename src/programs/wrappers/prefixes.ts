import { LEADING, LEADING_GNU, type OptionList, parseOptions } from "../../syntax/options.ts";
import {
  asCommand,
  asScript,
  type Launch,
  type LaunchSetting,
  operandsBehind,
  type Unwrapper,
} from "../../syntax/shell/launch.ts";
import { dropPrefix, literal, quote, type Word } from "../../syntax/shell/word.ts";

/** A command that may have `NAME=value` words in front. */
export function withAssignments(words: readonly Word[], setting?: LaunchSetting): Launch[] {
  const assignments = new Map<string, Word>();
  for (const [at, word] of words.entries()) {
    const name = /^(\w+)=/.exec(word.marked)?.[1];
    if (!name) return [{ ...setting, assignments, words: words.slice(at) }];
    assignments.set(name, dropPrefix(word, name.length + 1));
  }
  return [];
}

/** Runs what follows its options and `skipped` operands of its own, unless one of the `inert` options is given. */
const prefix =
  (options: OptionList = "", skipped = 0, ...inert: string[]): Unwrapper =>
  ({ args }) => {
    const { flags, operands } = parseOptions(args, options, LEADING_GNU);
    const words = operands.slice(skipped);
    return flags.has("help", "version", ...inert)
      ? []
      : withAssignments(words[0]?.text === "--" ? words.slice(1) : words);
  };

/** Runs what follows a subcommand such as `run` or `exec`. */
const runner =
  (subcommand: string, options: OptionList = "", skipped = 0): Unwrapper =>
  (invocation) =>
    asCommand(operandsBehind(subcommand, options, invocation).slice(skipped));

/** Runs what follows `--`. */
const afterDashes: Unwrapper = ({ args }) => {
  const at = args.findIndex((arg) => arg.text === "--");
  return at < 0 || !args.slice(0, at).some((arg) => /^(?:run|exec|x)$/.test(arg.text))
    ? []
    : asCommand(args.slice(at + 1));
};

const env: Unwrapper = ({ args }) => {
  const list = "u|unset= C|chdir= S|split-string= a|argv0= P=";
  const { flags, operands } = parseOptions(args[0]?.text === "-" ? args.slice(1) : args, list, LEADING);
  const setting = { cwd: flags.value("chdir") };
  const split = flags.value("split-string");
  if (!split) return withAssignments(operands, setting);
  return [{ ...setting, script: [split.marked, ...operands.map((word) => quote(word.marked))].join(" ") }];
};

/** `prisma@5`, `@scope/tool` and `@railway/cli` start `prisma`, `tool` and `railway`. */
function asPackageCommand([name, ...args]: readonly Word[]): Launch[] {
  const bare = name?.text.replace(/(?<=.)@[^/]*$/, "").replace(/^@([\w-]+)\/cli$/, "$1");
  return name && bare ? asCommand([bare === name.text ? name : literal(bare), ...args]) : [];
}

const NPX_OPTIONS = "p|package= c|call= w|workspace= from= with= python= spec= F|filter= C|dir|cwd|prefix=";

const npx: Unwrapper = ({ args }) => {
  const { flags, operands } = parseOptions(args, NPX_OPTIONS, LEADING);
  return [...asScript(flags.values("call")), ...asPackageCommand(operands.filter((word) => word.text !== "--"))];
};

// Package managers also run a project's tools by bare name; these are the ones that rules know.
const PROJECT_TOOL =
  /^(?:prisma|rw|redwood|blitz|drizzle-kit|knex|sequelize(?:-cli)?|typeorm(?:-ts-node-\w+)?|mikro-orm|dbmate|wrangler|vercel|netlify|firebase|supabase|cdk|cdktf|eas|convex|railway|neonctl|vsce|ampx|sanity|sst|serverless|sls|rimraf)$/;

const packageManager: Unwrapper = (invocation, known) => {
  const { operands } = parseOptions(invocation.args, NPX_OPTIONS, LEADING);
  const [first, ...rest] = operands;
  if (/^(?:exec|x|dlx)$/.test(first?.text ?? "")) return npx({ ...invocation, args: rest }, known);
  const words = first?.text === "run" ? rest : operands;
  return invocation.program !== "npm" && PROJECT_TOOL.test(words[0]?.text ?? "") ? asCommand(words) : [];
};

/** Takes its command as a string in `-c`, or else as words. */
const stringOrWords =
  (options: OptionList, skipped: number): Unwrapper =>
  (invocation, known) => {
    const at = invocation.args.findIndex((arg) => /^(?:-[a-z]*c|--command|--run)$/.test(arg.text));
    const isOwn = at >= 0 && parseOptions(invocation.args.slice(0, at), options).operands.length <= skipped;
    return isOwn ? asScript(invocation.args.slice(at + 1, at + 2)) : prefix(options, skipped)(invocation, known);
  };

const withSetting =
  (setting: LaunchSetting, unwrapper: Unwrapper): Unwrapper =>
  (invocation, known) =>
    unwrapper(invocation, known).map((launch) => ({ ...launch, ...setting }));

const tmux: Unwrapper = ({ args }) => {
  const [subcommand, ...rest] = parseOptions(args, "L= S= f=", LEADING).operands;
  const { operands } = parseOptions(rest, "t= s= n= c= e= x= y= F=", LEADING);
  if (/^send(?:-keys)?$/.test(subcommand?.text ?? ""))
    return asScript(operands.filter((key) => !/^(?:Enter|C-.)$/.test(key.text)));
  if (!/^(?:new|new-session|new-window|neww|split-window|splitw|run|run-shell)$/.test(subcommand?.text ?? ""))
    return [];
  return operands.length > 1 ? asCommand(operands) : asScript(operands);
};

/** Programs that start the command given in their arguments, on this machine and as the same user. */
export const prefixes = (): Record<string, Unwrapper> => ({
  env,
  tmux,
  command: withSetting({ shell: "same" }, prefix("", 0, "v", "V")),
  "builtin|noglob|nocorrect": withSetting({ shell: "same" }, prefix()),
  "nohup|setsid|busybox|toybox|coreutils|unbuffer|chronic|fakeroot|torsocks|torify|catchsegv|valgrind": prefix(),
  "firejail|eatmydata|nocache|gamemoderun|dbus-run-session|cross-env|and|or|not|begin": prefix(),
  "proxychains|proxychains4": prefix("f="),
  "arch|linux32|linux64|winpty": prefix(),
  entr: ({ args }) => asScript(parseOptions(args, "", LEADING).operands),
  watchexec: ({ args }) => asScript(parseOptions(args, "e|exts= w|watch= i|ignore= f|filter=", LEADING).operands),
  "hyperfine|concurrently": ({ args }) => {
    const { flags, operands } = parseOptions(args, "p|prepare|setup|cleanup= n|names|command-name= w|warmup= r|runs=");
    return [...flags.values("prepare"), ...operands].flatMap((word) => asScript([word]));
  },
  nix: ({ args }) => {
    const at = args.findIndex(({ text }) => text === "-c" || text === "--command");
    return at < 0 ? [] : asCommand(args.slice(at + 1));
  },
  exec: prefix("a="),
  wsl: prefix("d|distribution= u|user= cd="),
  "powershell|pwsh|cmd": ({ args }) => {
    const at = args.findIndex(({ text }) => /^(?:-c(?:ommand)?|\/[ck])$/i.test(text));
    return at < 0 ? [] : asScript(args.slice(at + 1));
  },
  time: prefix("f|format= o|output="),
  nice: prefix("n|adjustment="),
  ionice: prefix("c|class= n|classdata=", 0, "p"),
  stdbuf: prefix("i|input= o|output= e|error="),
  caffeinate: prefix("t= w="),
  sshpass: prefix("p= f= d= P="),
  rlwrap: prefix("f= H= s= C= S="),
  "strace|ltrace": prefix("e= o= p= s= u= E= P="),
  "systemd-run": prefix("u|unit= p|property= E|setenv= uid= gid= on-calendar= on-active= slice= description="),
  "systemd-inhibit": prefix("what= who= why= mode="),
  "xvfb-run": prefix("s|server-args= n= f= e="),
  "nsenter|unshare|setpriv|prlimit|numactl": prefix("t|target= S|setuid= G|setgid= reuid= regid="),
  screen: prefix("S= c= t= p= e= T=", 0, "X", "r", "x"),
  timeout: prefix("k|kill-after= s|signal=", 1),
  "taskset|chrt": prefix("", 1, "p"),
  // Under another root, any path may lie in one of a container's mounts.
  "chroot|arch-chroot": withSetting({ mounts: ["/"] }, prefix("userspec= groups=", 1)),
  "repeat|gosu|su-exec|faketime": prefix("", 1),
  flock: stringOrWords("w|wait|timeout= E|conflict-exit-code=", 1),
  "script|sg": stringOrWords("", 1),
  "nix-shell": ({ args }) => asScript(parseOptions(args, "run|command=").flags.values("run")),
  watch: ({ args }) => asScript(parseOptions(args, "n|interval= q|equexit=", LEADING).operands),
  eval: ({ args }) => asScript(args[0]?.text === "--" ? args.slice(1) : args, { shell: "same" }),
  trap: ({ args }) => asScript(parseOptions(args, "").operands.slice(0, -1).slice(0, 1), { shell: "at-exit" }),
  "npx|pnpx|bunx|uvx": npx,
  "npm|pnpm|yarn|bun": packageManager,
  "bundle|bundler|rbenv|pyenv|asdf|composer": runner("exec"),
  "uv|poetry|pipenv|pdm|hatch|rye|pipx|pixi": runner(
    "run",
    "with= p|python= project= directory= env-file= extra= group=",
  ),
  "conda|mamba|micromamba": runner("run", "n|name= p|prefix="),
  direnv: runner("exec", "", 1),
  railway: runner("run", "s|service= e|environment="),
  "aws-vault|doppler|op|infisical|mise|dotenvx|chamber|devbox|teller|bws|summon|vals": afterDashes,
  dotenv: prefix("e= v= f="),
});
