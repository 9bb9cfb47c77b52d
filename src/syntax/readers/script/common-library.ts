import { UNREADABLE } from "../../../base/markers.ts";
import type { Library } from "./language.ts";
import { evaluate, printf, sameAsReceiver } from "./meanings.ts";
import { concatenate, text, UNKNOWN } from "./value.ts";

/** Calls that mean the same in every language that has them. */
export const commonLibrary: Library = () => ({
  eval: evaluate,
  sprintf: printf,
  ".strip .trim .chomp .toString .to_s .encode .decode": sameAsReceiver,
  ".split": ({ receiver, args: [separator] }) =>
    receiver.text !== UNREADABLE && (separator?.text ?? " ") === " "
      ? { ...UNKNOWN, items: receiver.text.trim().split(/\s+/).map(text) }
      : undefined,
  // Python has the separator in front, the others have the list.
  ".join": ({ receiver, args: [argument = text("")] }) => {
    const [list, separator] = receiver.items ? [receiver, argument] : [argument, receiver];
    return list.items && separator.text.length < 8 ? concatenate(list.items, separator.text) : undefined;
  },
});
