import type { FileTool } from "../../model/collector.ts";
import { parseOptions } from "../../syntax/options.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { GNU } from "./deleters.ts";

const OPTIONS = "R|recursive reference= from= no-preserve-root";

const chmod: FileTool = (args, does) => {
  // `chmod -x file` has a mode that looks like an option.
  const dashed = args.find(({ text }) => /^-[rwxXst]+$/.test(text));
  const { flags, operands } = parseOptions(
    args.filter((word) => word !== dashed),
    OPTIONS,
    GNU,
  );
  const hasModeOperand = !dashed && !flags.has("reference");
  const mode = (hasModeOperand ? operands[0] : dashed)?.text ?? "";
  for (const word of operands.slice(hasModeOperand ? 1 : 0)) does.permissions(word, flags.has("recursive"), mode);
};

const chown: FileTool = (args, does) => {
  const { flags, operands } = parseOptions(args, OPTIONS, GNU);
  for (const word of operands.slice(flags.has("reference") ? 0 : 1)) does.permissions(word, flags.has("recursive"));
};

const setfacl: FileTool = (args, does) => {
  const { flags, operands } = parseOptions(args, "R|recursive m|modify= x|remove= M= X= set= test", GNU);
  if (!flags.has("test") && flags.has("recursive")) for (const word of operands) does.permissions(word, true);
};

const attributes: FileTool = (args, does) => {
  const { flags, operands } = parseOptions(args, "");
  const isAttribute = ({ text }: Word) => /^(?:[+=]|(?:no)?(?:[us](?:chg|appnd)|hidden)$)/.test(text);
  if (flags.has("R")) for (const word of operands) if (!isAttribute(word)) does.permissions(word, true);
};

export const permissionTools = (): Record<string, FileTool> => ({
  chmod,
  "chown|chgrp": chown,
  setfacl,
  "chattr|chflags": attributes,
});
