import { lists } from "../../base/names.ts";

/** Whether text is one of `a|b|c`, where each may have `*` for any text at its start, its end or both. */
export function isAmong(choices: string, text: string): boolean {
  if (!choices.includes("*")) return lists(choices, text);
  return choices.split("|").some((choice) => {
    const fixed = choice.replaceAll("*", "");
    if (choice.startsWith("*")) return choice.endsWith("*") ? text.includes(fixed) : text.endsWith(fixed);
    return choice.endsWith("*") ? text.startsWith(fixed) : text === fixed;
  });
}
