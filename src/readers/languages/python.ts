import { type Cursor, entries } from "../script/cursor.ts";
import type { Dialect, Library, Meaning } from "../script/dialect.ts";
import * as means from "../script/meanings.ts";
import type { Program } from "../script/program.ts";
import { flatten, format, isTrue, named, text, UNKNOWN } from "../script/value.ts";

const QUOTE = /([rbuft]{0,2})("""|'''|["'])/iy;

const subprocess: Meaning = ({ args, options }, program) => {
  const command = args[0] ?? options.get("args") ?? UNKNOWN;
  const words = flatten([command]);
  if (command.items && !isTrue(options.get("shell"))) return means.runProgram(words, program, options.get("input"));
  return means.runInShell(words[0] ?? UNKNOWN, program);
};

const library: Library = {
  "os.system os.popen system subprocess.getoutput subprocess.getstatusoutput asyncio.create_subprocess_shell pexpect.run":
    means.shell,
  "subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen check_call check_output Popen pty.spawn":
    subprocess,
  "asyncio.create_subprocess_exec": ({ args }, program) => means.runProgram(args, program),
  "os.execv os.execvp os.execl os.execlp": ({ args }, program) => means.runProgram(flatten(args.slice(1)), program),
  "exec builtins.exec pickle.loads marshal.loads": (call, program) =>
    call.name.endsWith("exec") || call.args[0]?.origin === "download" ? means.evaluate(call, program) : undefined,

  "shutil.rmtree rmtree .rmtree .remove_tree": means.deleteTree,
  "os.remove os.unlink": means.deleteFile,
  ".unlink": ({ receiver }, program) => means.deletePaths([receiver], false, program),
  "open io.open codecs.open": means.open,
  "os.truncate": means.writeFile,
  ".open": ({ receiver, args: [mode], name }, program) =>
    name.includes("Path") ? means.openFile(receiver, mode?.text ?? "r", program) : undefined,
  ".write_text .write_bytes": ({ receiver }, program) => means.openFile(receiver, "w", program),
  ".read_text .read_bytes": ({ receiver }, program) => means.openFile(receiver, "r", program),
  "sys.stdin.read sys.stdin.buffer.read input": means.readInput,
  "os.chdir": means.changeFolder,

  "os.path.join Path pathlib.Path pathlib.PosixPath": ({ args }) =>
    args.length > 0 ? means.joinPaths(args) : text("."),
  ".joinpath": ({ receiver, args }) => means.joinPaths([receiver, ...args]),
  "Path.home pathlib.Path.home": means.home,
  "os.getcwd Path.cwd pathlib.Path.cwd": means.currentFolder,
  "os.getenv os.environ.get": means.getenv,
  "os.path.expandvars": ({ args: [path = UNKNOWN] }) => text(path.text.replace(/^\$\{?HOME\b\}?/, "~")),
  "tempfile.gettempdir": means.tempFolder,
  "tempfile.mkdtemp tempfile.mktemp tempfile.TemporaryDirectory mkdtemp": means.newTempPath,
  "str compile os.fspath os.path.expanduser expanduser os.path.abspath os.path.realpath os.path.normpath shlex.quote textwrap.dedent glob.glob":
    means.firstArgument,
  ".expanduser .resolve .absolute .as_posix": means.sameAsReceiver,
  ".format": ({ receiver, args, options }) => format(receiver, args, options),
  "shlex.split": ({ args: [command = UNKNOWN] }) => command,
  "__import__ importlib.import_module": means.importModule,
  getattr: ({ args: [owner = UNKNOWN, key = UNKNOWN] }) => named(`${owner.name}.${key.text}`),

  ".urlopen urlopen requests.get requests.post requests.Session httpx.get httpx.Client urllib3.request": means.download,
  ".b64decode b64decode .urlsafe_b64decode .b32decode .b16decode .b85decode .a85decode .decodebytes .unhexlify .fromhex codecs.decode zlib.decompress":
    means.decode,
};

function declaration(cursor: Cursor, program: Program): boolean {
  if (cursor.skip("lambda")) {
    program.bindAll(cursor.until(":", "\n"));
    return true;
  }
  const module = cursor.skip("from") ? cursor.until("import", "\n", ";").map((token) => token.text) : undefined;
  if (!cursor.skip("import")) return module !== undefined;
  const imported = cursor.until("\n", ";").flatMap((token) => (token.kind === "group" ? token.inner : token));
  for (const words of entries(imported)) {
    const isAliased = words.at(-2) === "as";
    const name = (isAliased ? words.slice(0, -2) : words).join("");
    program.bind(isAliased ? (words.at(-1) ?? "") : name, named(module ? `${module.join("")}.${name}` : name));
  }
  return true;
}

export const PYTHON: Dialect = {
  comment: /#.*/y,
  name: /[a-z_\u0080-\uffff][\w\u0080-\uffff]*/iy,
  quote(scanner) {
    const [, prefix = "", close] = scanner.match(QUOTE) ?? [];
    if (!close) return undefined;
    return { kind: "string", close, raw: /r/i.test(prefix), field: /[ft]/i.test(prefix) ? "{" : undefined };
  },
  member: ["."],
  concatenation: "+",
  hasKeywordArguments: true,
  declaration,
  library,
};
