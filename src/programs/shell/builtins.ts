import { mayBeSecret } from "../../base/secrets/settings.ts";
import { type Program, program } from "../../model/program.ts";
import { ENVIRONMENT } from "../../model/shown.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING, LEADING_GNU } from "../../syntax/options.ts";
import { asScript, withAssignments } from "../../syntax/shell/launch.ts";
import { echo, printf } from "../../syntax/shell/printing.ts";
import { literal, quote, textsOf, type Word } from "../../syntax/shell/word.ts";
import { scriptOrStdin } from "../code-sources.ts";
import { works, worksBare } from "../everyday.ts";
import { lastPath } from "../files/path-tools.ts";
import { firstOperand, hasOnly, valuesOf } from "../operands.ts";
import { printsNothing, printsText, secretsOf } from "../outputs.ts";
import { showsAll } from "../text/excerpts.ts";
import { isHarmlessVariable } from "./variables.ts";
import { wrapper } from "./wrapping.ts";

const SAME_SHELL = { shell: "same" } as const;

const printsEnvironment: NonNullable<Program["prints"]> = ({ invocation }, { filtered }) =>
  invocation.args.length === 0 ? secretsOf(ENVIRONMENT) : filtered;

const showsEnvironment: Program["shows"] = ({ invocation }) => (invocation.args.length === 0 ? {} : undefined);

/** Only those that may hold a secret are followed. */
const variablesNamed = (names: readonly string[]) =>
  names.filter((name) => mayBeSecret(name, "") || /UR[IL]/.test(name)).map((name) => literal(`${ENVIRONMENT}/${name}`));

/** `$KEY`, `${KEY}` and `${KEY:-none}` give the whole value, unlike `${#KEY}`, `${KEY:+set}` and `${KEY:0:4}`. */
const WHOLE_VALUE = /^\$\{?(\w+)(?:\}?$|:?-)/;

const printsArguments =
  (textOf: (args: readonly Word[]) => string | undefined): Program["prints"] =>
  (call, input) => {
    const { args } = call.invocation;
    const output = printsText(() => textOf(args))(call, input);
    const names = args.flatMap(({ holes }) => holes.flatMap(({ source }) => WHOLE_VALUE.exec(source)?.[1] ?? []));
    const files = [...(output?.files ?? []), ...variablesNamed(names)];
    return output && files.length > 0 ? { ...output, files } : output;
  };

const hasNoText = ({ invocation }: Call) => /^(?:-n ?)?$/.test(textsOf(invocation.args).join(" "));

/** What these do to the shell's own state is in syntax/shell/builtins.ts. */
export default [
  program({ names: ["cd", "sleep"], prints: printsNothing, onlyReads: true, printsNoSecrets: true }),
  program({ names: ["true", ":"], prints: printsNothing, printsBlank: () => true, onlyReads: true }),
  program({ names: ["pushd", "popd", "dirs", "logout", "clear", "false", "test", "[", "type"], onlyReads: true }),
  program({ names: ["exit"], text: "all", onlyReads: true }),
  program({
    names: ["unset", "declare", "typeset", "local", "readonly", "alias", "unalias", "shopt", "umask", "ulimit", "hash"],
    isComplete: true,
    subcommands: [worksBare("alias")],
  }),
  program({ names: ["shift", "return", "break", "continue", "getopts"], isComplete: true }),
  program({ names: ["export"], isComplete: true, prints: printsNothing }),
  program({
    names: ["set"],
    isComplete: true,
    shows: showsEnvironment,
    prints: (call, input) => (call.invocation.args.length === 0 ? printsEnvironment(call, input) : undefined),
  }),
  program({
    names: ["printenv"],
    prints: ({ operands }) =>
      operands.length > 0 ? { origin: "program", files: variablesNamed(textsOf(operands)) } : secretsOf(ENVIRONMENT),
    shows: showsAll,
    onlyReads: true,
  }),
  program({
    names: ["echo"],
    shows: showsAll,
    text: "all",
    prints: printsArguments(echo),
    printsBlank: hasNoText,
    onlyReads: true,
  }),
  program({
    names: ["printf"],
    shows: showsAll,
    text: "all",
    options: "v=",
    style: LEADING,
    prints: printsArguments(printf),
    printsBlank: hasNoText,
    onlyReads: { unlessOption: ["v"], unless: (call) => /%[\d$]*n/.exec(firstOperand(call))?.[0] },
  }),
  program({
    names: ["read"],
    isComplete: true,
    shows: showsAll,
    options: "a= d= n= N= p= t= u=",
    text: valuesOf("d", "p"),
    onlyReads: {
      unlessOption: ["a", "A"],
      unless: ({ operands }) => operands.find(({ text }) => !isHarmlessVariable(text))?.text,
    },
  }),
  program({
    names: ["history"],
    onlyReads: {
      unlessOption: [..."cdanrwpsWAR"],
      unless: ({ operands }) => operands.find(({ text }) => !/^\d+$/.test(text))?.text,
    },
  }),
  program({
    names: ["env"],
    options: "u|unset= C|chdir= S|split-string= a|argv0= P= i|ignore-environment -0v",
    style: LEADING_GNU,
    launches({ flags, operands }) {
      const [setting, split] = [{ cwd: flags.value("chdir") }, flags.value("split-string")];
      if (split)
        return [{ ...setting, script: [split.marked, ...operands.map((word) => quote(word.marked))].join(" ") }];
      return withAssignments(operands[0]?.text === "-" ? operands.slice(1) : operands, setting);
    },
    prints: printsEnvironment,
    shows: showsEnvironment,
    onlyReads: { unlessOption: ["split-string", "P", "argv0"] },
  }),
  program({
    names: ["command"],
    ...wrapper("-pvV", { inert: ["v", "V"], setting: SAME_SHELL }),
    prints: printsText((call) => (call.flags.has("v") && lastPath(call) ? `/usr/bin/${lastPath(call)}` : undefined)),
    onlyReads: true,
  }),
  program({
    names: ["builtin", "noglob", "nocorrect"],
    isComplete: hasOnly(""),
    ...wrapper("", { setting: SAME_SHELL }),
  }),
  program({ names: ["exec"], isComplete: hasOnly(""), ...wrapper("a= -cl") }),
  program({
    names: ["eval"],
    launches: ({ invocation: { args } }) => asScript(args[0]?.text === "--" ? args.slice(1) : args, SAME_SHELL),
  }),
  program({
    names: ["trap"],
    launches: ({ operands }) => asScript(operands.slice(0, -1).slice(0, 1), { shell: "at-exit" }),
  }),
  program({
    names: ["source", "."],
    runs: ({ invocation }) => scriptOrStdin("shell", invocation.args).map((code) => ({ ...code, isSourced: true })),
    subcommands: [works("*", "", /^\.?v?env\/bin\/activate$|\/\.(?:bash|zsh)rc$/)],
  }),
  program({ names: ["jobs"], isComplete: hasOnly("l p"), printsNoSecrets: true, subcommands: [worksBare()] }),
  program({ names: ["fg", "bg", "wait", "deactivate"], subcommands: [worksBare()] }),
];
