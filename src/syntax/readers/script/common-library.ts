import { UNREADABLE } from "../../../base/markers.ts";
import type { Library } from "./language.ts";
import { evaluate, printf, sameAsReceiver } from "./meanings.ts";
import { concatenate, flatten, text, UNKNOWN, type Value } from "./value.ts";

/** A list that is added to itself again and again must not double each time. */
const MOST_ADDED = 100;

/** Calls that mean the same in every language that has them. */
export const commonLibrary: Library = () => ({
  eval: evaluate,
  sprintf: printf,
  ".strip .trim .chomp .toString .to_s .encode .decode": sameAsReceiver,
  ".split": ({ receiver, args: [separator] }) =>
    receiver.text !== UNREADABLE && (separator?.text ?? " ") === " "
      ? { ...UNKNOWN, items: receiver.text.trim().split(/\s+/).map(text) }
      : undefined,
  ".append .push .extend": ({ receiver, args }) => {
    for (const item of receiver.items ? flatten(args).slice(0, MOST_ADDED) : []) (receiver.items as Value[]).push(item);
    return undefined;
  },
  // Python has the separator in front, the others have the list.
  ".join": ({ receiver, args: [argument = text("")] }) => {
    const [list, separator] = receiver.items ? [receiver, argument] : [argument, receiver];
    return list.items && separator.text.length < 8 ? concatenate(list.items, separator.text) : undefined;
  },
});
