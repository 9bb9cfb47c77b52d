import { isNamedIn } from "../../../base/glob.ts";
import { UNREADABLE } from "../../../base/markers.ts";
import { basename } from "../../../base/paths.ts";
import { SHELLS } from "../../../base/shells.ts";
import type { CodeCall, Meaning } from "./language.ts";
import type { CodeReading } from "./program.ts";
import { concatenate, derivedFrom, flatten, format, isTrue, named, text, UNKNOWN, type Value } from "./value.ts";

const INTERPRETERS = [["python*", "node", "ruby", "perl", "php"]];

type NamedArguments = CodeCall["options"];

function folderOf(program: CodeReading, options: NamedArguments | undefined): string | undefined {
  const cwd = options?.get("cwd");
  return cwd ? program.locate(cwd.text) : program.folder || undefined;
}

export function runInShell(script: Value, program: CodeReading, options?: NamedArguments): Value {
  const cwd = folderOf(program, options);
  if (script.origin && script.text === UNREADABLE) program.add({ kind: "run", origin: script.origin });
  else for (const each of flatten([script])) program.add({ kind: "shell", script: each.text, cwd });
  return outputOf(script.text);
}

export function runProgram(parts: readonly Value[], program: CodeReading, options?: NamedArguments): Value {
  const words = flatten(flatten(parts));
  const argv = words.map((word) => word.text);
  const name = basename(argv[0] ?? "");
  const inArgument = ["-c", "-e", "-r"].includes(argv[1] ?? "") ? words[2] : undefined;
  const onInput = argv.length === 1 ? options?.get("input") : undefined;
  const origin = (onInput ?? inArgument)?.origin;
  if (origin && (SHELLS.includes(name) || isNamedIn(INTERPRETERS, name))) program.add({ kind: "run", origin });
  else if (onInput && SHELLS.includes(name)) runInShell(onInput, program, options);
  else if (argv.length > 0) program.add({ kind: "exec", argv, cwd: folderOf(program, options) });
  return outputOf(argv[0] ?? "");
}

function outputOf(command: string): Value {
  return /^(?:curl|wget)\b/.test(command) ? { ...UNKNOWN, origin: "download" } : UNKNOWN;
}

export function deletePaths(paths: readonly Value[], recursive: boolean, program: CodeReading): undefined {
  for (const path of flatten(paths)) program.add({ kind: "delete", path: program.locate(path.text), recursive });
}

/** `mode` is as for `fopen`. */
export function openFile(file: Value, mode: string, program: CodeReading): Value {
  const path = program.locate(file.text);
  const append = mode[0] !== "w" || program.filesRead.has(path) || program.filesChecked.has(path);
  if (/^[wa]|\+/.test(mode)) program.add({ kind: "write", path, append });
  else program.filesRead.add(path);
  return { ...UNKNOWN, file: path };
}

export function joinPaths(parts: readonly Value[]): Value {
  return concatenate(parts, "/");
}

const USUAL_VALUES = new Map([
  ["HOME", "~"],
  ["TMPDIR", "/tmp"],
  ["XDG_CONFIG_HOME", "~/.config"],
  ["XDG_DATA_HOME", "~/.local/share"],
  ["XDG_STATE_HOME", "~/.local/state"],
  ["XDG_CACHE_HOME", "~/.cache"],
]);

export const environmentVariable = (name: string): Value => text(USUAL_VALUES.get(name) ?? UNREADABLE);

/** A default stands in for an unknown value only if it is in the home folder: `build` must not excuse what may be any path. */
export function withDefault(value: Value, fallback: Value = UNKNOWN): Value {
  if (value.text.startsWith("~")) return value;
  return value.text === UNREADABLE && fallback.text.startsWith("~/") ? fallback : derivedFrom([value, fallback]);
}

export const shell: Meaning = ({ args: [script = UNKNOWN], options }, program) => runInShell(script, program, options);

/** Code that asks whether a file is there is taken to leave it alone if it is. */
export const exists: Meaning = ({ args: [file], receiver }, program) => {
  program.filesChecked.add(program.locate((file ?? receiver).text));
  return undefined;
};

/** A call that does what this command would do with the same two paths. */
export const likeCommand =
  (command: string): Meaning =>
  ({ args }, program) => {
    const keepsOld = program.filesChecked.has(program.locate(args[1]?.text ?? ""));
    return runProgram([text(command), ...(keepsOld ? [text("-n")] : []), ...args.slice(0, 2)], program);
  };

export const changeMode: Meaning = ({ args: [path = UNKNOWN, mode = UNKNOWN] }, program) =>
  runProgram([text("chmod"), text(/^0o?(\d+)$/.exec(mode.name)?.[1] ?? mode.text), path], program);

/** One string goes to the shell; several are a program and its arguments. */
export const shellOrProgram: Meaning = ({ args }, program) => {
  const [first] = args;
  return first && args.length === 1 && !first.items ? runInShell(first, program) : runProgram(args, program);
};

export const evaluate: Meaning = ({ args: [code = UNKNOWN] }, program) => {
  if (code.origin) program.add({ kind: "run", origin: code.origin });
  else if (code.text !== UNREADABLE) program.evaluate(code.text);
  return UNKNOWN;
};

export const deleteFile: Meaning = ({ args }, program) => deletePaths(args.slice(0, 1), false, program);
export const deleteFiles: Meaning = ({ args }, program) => deletePaths(args, false, program);
export const deleteTree: Meaning = ({ args: [path], options }, program) =>
  deletePaths([path ?? options.get("path") ?? UNKNOWN], true, program);
export const deleteByOptions: Meaning = ({ args, options }, program) =>
  deletePaths(args.slice(0, 1), isTrue(options.get("recursive")), program);

export const open: Meaning = ({ args: [file = UNKNOWN, mode], options }, program) =>
  openFile(file, (mode ?? options.get("mode"))?.text ?? "r", program);
export const readFile: Meaning = (call, program) => {
  const [file = UNKNOWN] = call.args;
  const isInput = file.name === "0" || /^(?:\/dev\/|php:\/\/)stdin$/.test(file.text);
  return isInput ? readInput(call, program) : openFile(file, "r", program);
};
export const appendFile: Meaning = ({ args: [file = UNKNOWN] }, program) => openFile(file, "a", program);
export const writeFile: Meaning = ({ args: [file = UNKNOWN], options }, program) =>
  openFile(file, (options.get("flag") ?? options.get("mode"))?.text === "a" ? "a" : "w", program);

export const changeFolder: Meaning = ({ args: [folder = UNKNOWN] }, program) => {
  const path = program.locate(folder.text);
  program.folder = path.length > 4096 ? UNREADABLE : path;
  return UNKNOWN;
};

export const download: Meaning = (call, program) => {
  const { args, options } = call;
  if (/^delete$/i.test(options.get("method")?.text ?? "")) httpDelete(call, program);
  for (const { file } of [...args, ...options.values()]) if (file) program.add({ kind: "send", path: file });
  return { ...UNKNOWN, origin: "download" };
};

export const decode: Meaning = () => ({ ...UNKNOWN, origin: "decoded" });
export const readInput: Meaning = () => ({ ...UNKNOWN, origin: "input" });
export const home: Meaning = () => text("~");
export const currentFolder: Meaning = () => text(".");
export const tempFolder: Meaning = () => text("/tmp");
export const newTempPath: Meaning = () => text(`/tmp/tmp${UNREADABLE}`);
export const getenv: Meaning = ({ args: [name = UNKNOWN, fallback] }) =>
  USUAL_VALUES.has(name.text) ? environmentVariable(name.text) : withDefault(UNKNOWN, fallback);
export const join: Meaning = ({ args }) => joinPaths(args);
export const printf: Meaning = ({ args: [template = UNKNOWN, ...values] }) => format(template, values);
export const firstArgument: Meaning = ({ args: [first = UNKNOWN] }) => ({ ...first, name: "" });
export const sameAsReceiver: Meaning = ({ receiver }) => receiver;
export const importModule: Meaning = ({ args: [module = UNKNOWN] }) => named(module.text.replace(/^node:/, ""));

export const httpDelete: Meaning = ({ args: [url = UNKNOWN] }, program) =>
  runProgram([text("curl"), text("-XDELETE"), url], program);

/** To print what was read from a file is to `cat` it. */
export const print: Meaning = ({ args }, program) => {
  for (const { file } of args) if (file) program.add({ kind: "exec", argv: ["cat", file] });
  return UNKNOWN;
};
