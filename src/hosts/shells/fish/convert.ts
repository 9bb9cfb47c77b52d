import type { ShellRequest } from "../request.ts";
import { type Piece, Translation } from "./translation.ts";

const joined = (pieces: readonly Piece[], side: keyof Piece) => pieces.map((piece) => piece[side]).join("");

export const fromFish = (text: string, variables: ShellRequest["variables"]): string =>
  joined(new Translation(text, variables).pieces, "bash");

/** A suggestion that was made from the translation of `text`, in fish's syntax again. Undefined if that cannot be done. */
export function toFish(suggestion: string, text: string, variables: ShellRequest["variables"]): string | undefined {
  const { pieces } = new Translation(text, variables);
  let changed = suggestion;
  const head: Piece[] = [];
  for (const piece of pieces) {
    if (!changed.startsWith(piece.bash)) break;
    changed = changed.slice(piece.bash.length);
    head.push(piece);
  }
  const tail: Piece[] = [];
  for (const piece of pieces.slice(head.length).reverse()) {
    if (!changed.endsWith(piece.bash)) break;
    changed = changed.slice(0, changed.length - piece.bash.length);
    tail.push(piece);
  }
  const line = joined(head, "fish") + changed + joined(tail.reverse(), "fish");
  return !changed.includes("${") && fromFish(line, variables) === suggestion ? line : undefined;
}
