import type { Collector } from "../../model/collector.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { GNU } from "../../syntax/options.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { hasArgument } from "../operands.ts";
import { noPreserveRoot } from "./rm.ts";

const OPTIONS = "R|recursive reference= from= no-preserve-root -cfhvHLP";

/** On one file, an added attribute or access list leaves the owner and the mode as they are. */
const changeAttributes = (file: Word, isRecursive: boolean, does: Collector) =>
  isRecursive ? does.permissions(file, true) : does.open(file);

const isRiskyUnfinished = (call: Call) => call.flags.has("recursive") || hasArgument(call, "777", "0777");

export default [
  program({
    names: ["chmod"],
    isComplete: true,
    options: OPTIONS,
    style: GNU,
    effects({ flags, operands, invocation }, does) {
      // `chmod -x file` has a mode that looks like an option.
      const dashed = invocation.args.find(({ text }) => /^-[rwxXst]+$/.test(text));
      const hasModeOperand = !dashed && !flags.has("reference");
      const mode = (hasModeOperand ? operands[0] : dashed)?.text ?? "";
      for (const word of operands.slice(hasModeOperand ? 1 : 0)) does.permissions(word, flags.has("recursive"), mode);
    },
    isRiskyUnfinished,
    rules: () => [noPreserveRoot()],
  }),
  program({
    names: ["chown", "chgrp"],
    isComplete: true,
    options: OPTIONS,
    style: GNU,
    effects({ flags, operands }, does) {
      for (const word of operands.slice(flags.has("reference") ? 0 : 1)) does.permissions(word, flags.has("recursive"));
    },
    isRiskyUnfinished,
    rules: () => [noPreserveRoot()],
  }),
  program({
    names: ["setfacl"],
    options: "R|recursive m|modify= x|remove= M= X= set= test",
    style: GNU,
    effects({ flags, operands }, does) {
      if (!flags.has("test")) for (const word of operands) changeAttributes(word, flags.has("recursive"), does);
    },
  }),
  program({
    names: ["chattr", "chflags"],
    effects({ flags, operands }, does) {
      const isAttribute = ({ text }: Word) => /^(?:[+=]|(?:no)?(?:[us](?:chg|appnd)|hidden)$)/.test(text);
      for (const word of operands) if (!isAttribute(word)) changeAttributes(word, flags.has("R"), does);
    },
  }),
];
