import { basename } from "../../base/paths.ts";
import { type CodeSource, type Program, program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING, type Options } from "../../syntax/options.ts";
import { asCommand } from "../../syntax/shell/launch.ts";
import { literal } from "../../syntax/shell/word.ts";
import { asidesIn, inOperand, interpreted } from "../code-sources.ts";
import { startsTool, worksBare } from "../everyday.ts";
import { behind, valuesOf } from "../operands.ts";
import { namedPackageScript } from "../recipes/package-scripts.ts";
import { wipesAppData } from "../shared-rules.ts";
import { frameworkTool } from "./frameworks.ts";
import { testRunner } from "./tasks.ts";

export const NODE_OPTIONS = "e|eval= p|print= pe= r|require= import= loader= input-type= env-file= run=";
export const NODE_STYLE = { ...LEADING, singleDash: true };

export const nodeCode = (given: Options | undefined): CodeSource[] =>
  interpreted("javascript", given, ["eval", "print", "pe"], ["c", "check", "v", "test", "run"]);

/** Perl and Ruby, with `-e`, are filters like sed. */
function lineEditor(language: "perl" | "ruby"): Partial<Program> {
  const filesOf = ({ flags, operands }: Call) => operands.slice(flags.has("e") ? 0 : 1);
  return {
    style: LEADING,
    runs: (call) => interpreted(language, call, ["e"], ["c"]),
    effects(call, does) {
      if (call.flags.has("i")) for (const word of filesOf(call)) does.write(word, "edit");
    },
    reads: filesOf,
    text: valuesOf("e", "F"),
  };
}

/** `-m scripts.reset` may be a file of the project. A name without a dot is most often an installed tool. */
function ownModule({ operands: [name, ...args] }: Call): CodeSource[] {
  if (!name || !/^\w+(?:\.\w+)+$/.test(name.text)) return [];
  return [{ language: "python", from: "file", word: literal(`${name.text.replaceAll(".", "/")}.py`), args }];
}

export const OTHER_INTERPRETER: Partial<Program> = {
  options: "e|eval= c=",
  style: LEADING,
  runs: (call) => interpreted("other", call, ["eval", "c"]),
};

export default [
  program({
    names: ["python", "pypy", "ipython", "py"],
    options: "c= W= X= -bBdEiImOPsSuvx",
    style: LEADING,
    launches: frameworkTool,
    runs: (call) => (call.flags.has("m") ? ownModule(call) : interpreted("python", call, ["c"])),
    ...testRunner("* pytest|unittest -m", [
      wipesAppData("ipython history clear"),
      startsTool("python* -m"),
      worksBare(),
    ]),
  }),
  program({
    names: ["node", "nodejs", "tsx", "ts-node", "zx"],
    options: NODE_OPTIONS,
    style: NODE_STYLE,
    launches: (call, known) => (call.flags.has("run") ? namedPackageScript(call, known) : frameworkTool(call)),
    runs: nodeCode,
    ...testRunner("* --test", [worksBare("node")]),
  }),
  program({
    names: ["deno"],
    ...testRunner("* test"),
    runs(call) {
      const evaluated = behind(call, ["eval"]);
      if (evaluated) return inOperand("javascript", evaluated);
      const isFetched = (source: CodeSource) => source.from === "file" && /^https?:/.test(source.word.text);
      return nodeCode(behind(call, ["run"], NODE_OPTIONS, NODE_STYLE)).map((source) =>
        isFetched(source) ? { ...source, origin: "download" } : source,
      );
    },
  }),
  program({
    names: ["ruby", "jruby", "irb"],
    options: "e= r= I= C= E= i=? F=? -aclnpsvw",
    ...lineEditor("ruby"),
    launches: frameworkTool,
    subcommands: [worksBare("irb")],
  }),
  program({ names: ["perl"], options: "e|E= M= m= I= i=? F=? C=? -acglnpstTwW", ...lineEditor("perl") }),
  program({
    names: ["php"],
    options: "r= d= c=",
    style: LEADING,
    launches: frameworkTool,
    // Behind `--` come the arguments of a script on standard input.
    runs: (call) => interpreted("php", call.afterDashes ? { ...call, operands: [] } : call, ["r"], ["l", "S"]),
  }),
  program({
    names: ["lua", "luajit"],
    options: "e= l=",
    style: LEADING,
    runs: (call) => interpreted("lua", call, ["e"]),
  }),
  program({ names: ["Rscript"], options: "e=", style: LEADING, runs: (call) => interpreted("r", call, ["e"]) }),
  program({
    names: ["osascript"],
    options: "e=",
    launches: (call) => asidesIn(call, /\bdo shell script "([^"]+)"/),
    runs: (call) => interpreted("other", call, ["e"]),
  }),
  program({
    names: ["julia", "elixir", "groovy", "tclsh", "guile", "raku", "nu", "elvish", "xonsh"],
    ...OTHER_INTERPRETER,
  }),
  program({
    names: ["java"],
    launches({ invocation: { args } }) {
      const at = args.findIndex(({ text }) => /^bfg.*\.jar$/.test(basename(text)));
      return at < 0 ? [] : asCommand([literal("bfg"), ...args.slice(at + 1)]);
    },
    subcommands: [
      {
        id: "ci.jenkins-delete",
        reason: "Deletes Jenkins jobs, builds, nodes or credentials.",
        commands: "* *jenkins-cli.jar ... delete-*|clear-queue",
        matches: ["java -jar jenkins-cli.jar -s https://ci.example.com delete-job shop"],
        ignores: ["java -jar app.jar delete-job", "java -jar jenkins-cli.jar list-jobs"],
      },
    ],
  }),
];
