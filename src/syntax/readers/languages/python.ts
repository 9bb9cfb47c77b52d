import { type Cursor, entries } from "../script/cursor.ts";
import type { LanguageSpec, Library, Meaning } from "../script/language.ts";
import * as means from "../script/meanings.ts";
import type { CodeReading } from "../script/program.ts";
import { pythonBuilders } from "../script/query-builders.ts";
import type { Token } from "../script/syntax.ts";
import { flatten, format, isTrue, named, text, UNKNOWN, type Value } from "../script/value.ts";

const QUOTE = /([rbuft]{0,2})("""|'''|["'])/iy;

const subprocess: Meaning = ({ args, options }, program) => {
  const command = args[0] ?? options.get("args") ?? UNKNOWN;
  const words = flatten([command]);
  if (command.items && !isTrue(options.get("shell"))) return means.runProgram(words, program, options);
  return means.runInShell(words[0] ?? UNKNOWN, program, options);
};

/** A boto3 client's method is the `aws` subcommand of the same name. */
const awsCall: Meaning = ({ name }, program) => {
  const [, service, method] = /^boto3\.([\w-]+)\.(\w+)$/.exec(name) ?? [];
  return service && method
    ? means.runProgram(["aws", service, method.replaceAll("_", "-")].map(text), program)
    : undefined;
};

const found = (parts: readonly Value[]): Value => ({ ...UNKNOWN, items: [means.joinPaths(parts)] });

const library: Library = () => ({
  ...pythonBuilders(),
  "os.system os.popen system subprocess.getoutput subprocess.getstatusoutput asyncio.create_subprocess_shell pexpect.run":
    means.shell,
  "subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen check_call check_output Popen pty.spawn":
    subprocess,
  // In a REPL the import was on an earlier line, under any name.
  ".run .call .Popen .check_call .check_output run call": (call, program) =>
    isTrue(call.options.get("shell")) ? subprocess(call, program) : undefined,
  "asyncio.create_subprocess_exec": ({ args }, program) => means.runProgram(args, program),
  "os.execv os.execvp os.execl os.execlp": ({ args }, program) => means.runProgram(args.slice(1), program),
  "os.execve os.execvpe os.posix_spawn os.posix_spawnp": ({ args }, program) =>
    means.runProgram(args.slice(1, 2), program),
  "os.spawnl os.spawnlp os.spawnv os.spawnvp": ({ args }, program) => means.runProgram(args.slice(2), program),
  "exec builtins.exec": means.evaluate,
  // Unpickling runs code, and a socket in place of standard input makes a remote shell.
  "pickle.loads marshal.loads os.dup2": ({ args: [source] }, program) =>
    source?.origin === "download" ? program.add({ kind: "run", origin: "download" }) : undefined,

  "shutil.rmtree rmtree .rmtree .remove_tree": means.deleteTree,
  "os.remove os.unlink": means.deleteFile,
  ".unlink": ({ receiver }, program) => means.deletePaths([receiver], false, program),
  "print sys.stdout.write": means.print,
  "open io.open codecs.open": means.open,
  "os.truncate .to_csv .to_json .to_excel .to_parquet .to_pickle": means.writeFile,
  ".exists .isfile .is_file": means.exists,
  ".open": ({ receiver, args: [mode], name }, program) =>
    name.includes("Path") ? means.openFile(receiver, mode?.text ?? "r", program) : undefined,
  ".write_text .write_bytes": ({ receiver }, program) => means.openFile(receiver, "w", program),
  ".read_text .read_bytes": ({ receiver }, program) => means.openFile(receiver, "r", program),
  "sys.stdin.read sys.stdin.buffer.read input": means.readInput,
  "shutil.move os.rename os.replace": means.likeCommand("mv"),
  "shutil.copy shutil.copy2 shutil.copyfile": means.likeCommand("cp"),
  "os.chmod": means.changeMode,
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
  "str compile os.fspath os.path.expanduser expanduser os.path.abspath os.path.realpath os.path.normpath shlex.quote textwrap.dedent list sorted":
    means.firstArgument,
  ".expanduser .resolve .absolute .as_posix": means.sameAsReceiver,
  "glob.glob glob.iglob": ({ args: [pattern = UNKNOWN] }) => ({ ...UNKNOWN, items: [pattern] }),
  ".glob": ({ receiver, args }) => found([receiver, ...args]),
  ".rglob": ({ receiver, args }) => found([receiver, text("**"), ...args]),
  ".iterdir": ({ receiver }) => found([receiver, UNKNOWN]),
  ".format": ({ receiver, args, options }) => format(receiver, args, options),
  "shlex.split": ({ args: [command = UNKNOWN] }) => command,
  "__import__ importlib.import_module": means.importModule,
  getattr: ({ args: [owner = UNKNOWN, key = UNKNOWN] }) => named(`${owner.name}.${key.text}`),

  ".urlopen urlopen requests.get requests.post requests.Session httpx.get httpx.Client urllib3.request requests.put httpx.post urllib.request.Request socket.socket":
    means.download,
  "requests.delete httpx.delete": means.httpDelete,
  "requests.request httpx.request": (call, program) =>
    /^delete$/i.test(call.args[0]?.text ?? "")
      ? means.httpDelete({ ...call, args: call.args.slice(1) }, program)
      : means.download(call, program),
  "boto3.client boto3.resource": ({ args: [service = UNKNOWN] }) => named(`boto3.${service.text}`),
  ".delete_bucket .delete_objects .delete_table .delete_stack .delete_db_instance .delete_db_cluster .terminate_instances":
    awsCall,
  ".urlretrieve urlretrieve": ({ args: [url = UNKNOWN, file = UNKNOWN] }, program) =>
    means.runProgram([text("curl"), text("-o"), file, url], program),
  ".b64decode b64decode .urlsafe_b64decode .b32decode .b16decode .b85decode .a85decode .decodebytes .unhexlify .fromhex codecs.decode zlib.decompress":
    means.decode,
});

function declaration(cursor: Cursor, program: CodeReading): boolean {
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

/** A comprehension names its variable only after using it. */
function reorder(tokens: readonly Token[]): readonly Token[] {
  const at = tokens.findIndex((token) => token.text === "for");
  return at > 0 ? [...tokens.slice(at), { kind: "symbol", text: "\n", inner: [] }, ...tokens.slice(0, at)] : tokens;
}

export const PYTHON: LanguageSpec = {
  comment: /#.*/y,
  name: /[a-z_\u0080-\uffff][\w\u0080-\uffff]*/iy,
  quote(scanner) {
    const [, prefix = "", close] = scanner.match(QUOTE) ?? [];
    if (!close) return undefined;
    return { kind: "string", close, raw: /r/i.test(prefix), field: /[ft]/i.test(prefix) ? "{" : undefined };
  },
  member: ["."],
  concatenation: "+",
  keyMarkers: [":", "="],
  wordOperators: ["if", "else", "or"],
  forkBomb: /^(?:import os[;\s]+)?while (?:True|1):\s*os\.fork\(\)\s*$/,
  reorder,
  declaration,
  library,
};
