import type { Invocation } from "../../syntax/shell/invocation.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";

/** For a command that lists processes, the arguments with which `pkill` would pick the same ones. */
export function processesListed({ program, args }: Invocation): readonly Word[] | undefined {
  if (program === "pgrep" || program === "pidof") return args;
  const listsAll = program === "ps" && /^(?:-[eA]|-?a[uw]*x)/.test(args[0]?.text ?? "");
  return listsAll ? [literal(".")] : undefined;
}

/** Whether a filter only picks columns or sorts, leaving out at most a heading. */
export function keepsEveryLine({ program, args }: Invocation): boolean {
  const last = args.at(-1)?.text ?? "";
  if (program === "awk") return /^(?:NR ?(?:>|!=) ?1 ?)?\{ ?print \$\d;? ?\}$/.test(last);
  return program === "tail" ? last.endsWith("+2") : /^(?:cut|tr|sort)$/.test(program);
}
