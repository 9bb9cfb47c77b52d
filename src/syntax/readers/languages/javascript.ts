import { type Cursor, entries } from "../script/cursor.ts";
import type { LanguageSpec, Library, Meaning } from "../script/language.ts";
import * as means from "../script/meanings.ts";
import type { CodeReading } from "../script/program.ts";
import { javascriptBuilders, runStatement } from "../script/query-builders.ts";
import { plainQuote } from "../script/syntax.ts";
import { concatenate, derivedFrom, flatten, isTrue, named, UNKNOWN } from "../script/value.ts";

const spawn: Meaning = ({ args: [command = UNKNOWN, list], options }, program) => {
  const rest = options.get("args") ?? (list?.fields?.size ? undefined : list);
  const words = flatten([options.get("cmd") ?? command, ...(rest ? [rest] : [])]);
  if (isTrue(options.get("shell"))) return means.runInShell(concatenate(words, " "), program, options);
  return means.runProgram(words, program, options);
};

const library: Library = () => ({
  ...javascriptBuilders(),
  "child_process.exec cp.exec exec .execSync execSync shelljs.exec .execaCommand .execaCommandSync": means.shell,
  "child_process.spawn child_process.execFile spawn .spawnSync spawnSync .execFileSync execFileSync execFile execa .execa execaSync .execaSync Bun.spawn Deno.Command":
    spawn,
  "Function .runInThisContext .runInNewContext vm.Script": means.evaluate,
  ".then": (call, program) =>
    call.args[0]?.name === "eval" ? means.evaluate({ ...call, args: [call.receiver] }, program) : undefined,

  ".rm .rmSync rmSync .rmdir .rmdirSync Deno.remove Deno.removeSync": means.deleteByOptions,
  "rimraf rimraf.sync .rimraf .rimrafSync fs-extra.remove .removeSync .emptyDir .emptyDirSync": means.deleteTree,
  ".unlink .unlinkSync unlinkSync": means.deleteFile,
  ".writeFile .writeFileSync writeFileSync .truncateSync .createWriteStream Bun.write .writeTextFile .writeTextFileSync":
    means.writeFile,
  ".appendFile .appendFileSync": means.appendFile,
  "console.log process.stdout.write": means.print,
  ".readFile .readFileSync readFileSync Bun.file .readTextFile .readTextFileSync": means.readFile,
  ".existsSync existsSync": means.exists,
  "fs.rename .renameSync": means.likeCommand("mv"),
  ".copyFile .copyFileSync": means.likeCommand("cp"),
  ".chmod .chmodSync": means.changeMode,
  ".openSync": means.open,
  "process.chdir Deno.chdir": means.changeFolder,

  "path.join path.resolve": means.join,
  "os.homedir": means.home,
  "os.tmpdir": means.tempFolder,
  ".mkdtemp .mkdtempSync": means.newTempPath,
  "process.cwd Deno.cwd": means.currentFolder,
  "Deno.env.get": means.getenv,
  "require import": means.importModule,
  "util.promisify promisify": ({ args: [original] }) => original,
  String: means.firstArgument,

  "axios.delete got.delete": means.httpDelete,
  "fetch axios axios.get axios.post http.get https.get got": means.download,
  atob: means.decode,
  "Buffer.from": (call, program) =>
    /^(?:base64|hex)/.test(call.args[1]?.text ?? "") ? means.decode(call, program) : derivedFrom(call.args),
});

function declaration(cursor: Cursor, program: CodeReading): boolean {
  if (cursor.text(1) === "(" || !cursor.skip("import")) return false;
  const bindings = cursor.until("from", ";", "\n");
  const module = cursor.skip("from") ? (cursor.next()?.inner[0]?.text.replace(/^node:/, "") ?? "") : "";
  for (const token of bindings) {
    if (token.kind === "name" && token.text !== "as") program.bind(token.text, named(module));
    for (const words of entries(token.inner)) program.bind(words.at(-1) ?? "", named(`${module}.${words[0]}`));
  }
  return true;
}

/** Also the language of the MongoDB shell. */
export const JAVASCRIPT: LanguageSpec = {
  comment: /\/\/.*|#[! ].*|\/\*[\s\S]*?(?:\*\/|$)/y,
  name: /[a-z_$\u0080-\uffff][\w$\u0080-\uffff]*/iy,
  quote(scanner) {
    // Bun, zx and execa run a template that is tagged with `$`.
    const template = scanner.match(/(?:Bun\.)?\$`|`/y)?.[0];
    return template ? { kind: template === "`" ? "string" : "command", close: "`", field: "${" } : plainQuote(scanner);
  },
  hasRegexLiterals: true,
  member: [".", "?."],
  keyMarkers: [":"],
  concatenation: "+",
  declaration,
  library,
  afterCalls: runStatement,
};
