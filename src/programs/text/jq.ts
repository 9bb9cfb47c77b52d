import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { showsUnless } from "./excerpts.ts";

/** `--arg` takes two words. */
const namedValues = ({ invocation: { args } }: Call) =>
  args.flatMap((arg, at) => (["--arg", "--argjson"].includes(arg.text) ? args.slice(at + 1, at + 3) : []));

function queryAndFiles(call: Call): Word[] {
  const named = new Set(namedValues(call));
  return call.operands.filter((word) => !named.has(word));
}

const queriedFiles = (call: Call) => queryAndFiles(call).slice(1);

const showsQueried = showsUnless(
  (call) =>
    call.flags.has("inplace") ||
    /(?:^|\| *)(?:keys(?:\[\])?|length|type|empty)$/.test(queryAndFiles(call)[0]?.text ?? ""),
);

/** Of the queries, only `..` looks like a path. With `-f`, the first operand really is one. */
const queryText = (call: Call) => [
  ...namedValues(call),
  ...queryAndFiles(call).filter(({ text }, at) => at === 0 && text === ".."),
];

export default [
  program({
    names: ["jq"],
    options: "indent=",
    reads: queriedFiles,
    shows: showsQueried,
    text: queryText,
    onlyReads: true,
  }),
  program({
    names: ["yq"],
    options: "i|inplace|in-place s|split-exp= split-exp-file= o= p= I= indent=",
    effects(call, does) {
      if (call.flags.has("inplace")) for (const word of queriedFiles(call)) does.write(word, "edit");
    },
    reads: queriedFiles,
    shows: showsQueried,
    onlyReads: {
      unlessOption: ["inplace", "in-place", "split-exp", "split-exp-file", "security-enable-system-operator"],
    },
  }),
];
