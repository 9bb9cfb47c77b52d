import { UNREADABLE } from "../action.ts";
import type { Meaning } from "./dialect.ts";
import type { Program } from "./program.ts";
import { concatenate, flatten, format, isTrue, named, text, UNKNOWN, type Value } from "./value.ts";

const INTERPRETER = /(?:^|\/)(?:(?:ba|z|da)?sh|python[\d.]*|node|ruby|perl|php)$/;

export function runInShell(script: Value, program: Program): Value {
  if (script.origin && script.text === UNREADABLE) program.add({ kind: "run", origin: script.origin });
  else for (const each of flatten([script])) program.add({ kind: "shell", script: each.text });
  return outputOf(script.text);
}

export function runProgram(words: readonly Value[], program: Program, input = UNKNOWN): Value {
  const argv = words.map((word) => word.text);
  const code = argv.length === 1 ? input : /^-[cer]$/.test(argv[1] ?? "") ? words[2] : undefined;
  if (code?.origin && INTERPRETER.test(argv[0] ?? "")) program.add({ kind: "run", origin: code.origin });
  else if (argv.length > 0) program.add({ kind: "exec", argv });
  return outputOf(argv[0] ?? "");
}

function outputOf(command: string): Value {
  return /^(?:curl|wget)\b/.test(command) ? { ...UNKNOWN, origin: "download" } : UNKNOWN;
}

export function deletePaths(paths: readonly Value[], recursive: boolean, program: Program): undefined {
  for (const path of flatten(paths)) program.add({ kind: "delete", path: program.locate(path.text), recursive });
}

/** `mode` is as for `fopen`. */
export function openFile(file: Value, mode: string, program: Program): undefined {
  const path = program.locate(file.text);
  if (/^[wa]/.test(mode)) program.add({ kind: "write", path, append: mode[0] === "a" || program.filesRead.has(path) });
  else program.filesRead.add(path);
}

export function joinPaths(parts: readonly Value[]): Value {
  return concatenate(parts, "/");
}

export function environmentVariable(name: string): Value {
  return name === "HOME" ? text("~") : name === "TMPDIR" ? text("/tmp") : UNKNOWN;
}

export const shell: Meaning = ({ args: [script = UNKNOWN] }, program) => runInShell(script, program);

/** One string goes to the shell; several are a program and its arguments. */
export const shellOrProgram: Meaning = ({ args }, program) => {
  const [first] = args;
  return first && args.length === 1 && !first.items ? runInShell(first, program) : runProgram(flatten(args), program);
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

export const download: Meaning = () => ({ ...UNKNOWN, origin: "download" });
export const decode: Meaning = () => ({ ...UNKNOWN, origin: "decoded" });
export const readInput: Meaning = () => ({ ...UNKNOWN, origin: "input" });
export const home: Meaning = () => text("~");
export const currentFolder: Meaning = () => text(".");
export const tempFolder: Meaning = () => text("/tmp");
export const newTempPath: Meaning = () => text(`/tmp/tmp${UNREADABLE}`);
export const getenv: Meaning = ({ args: [name = UNKNOWN] }) => environmentVariable(name.text);
export const join: Meaning = ({ args }) => joinPaths(args);
export const printf: Meaning = ({ args: [template = UNKNOWN, ...values] }) => format(template, values);
export const firstArgument: Meaning = ({ args: [first = UNKNOWN] }) => ({ ...first, name: "" });
export const sameAsReceiver: Meaning = ({ receiver }) => receiver;
export const importModule: Meaning = ({ args: [module = UNKNOWN] }) => named(module.text.replace(/^node:/, ""));
