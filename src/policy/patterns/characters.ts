import type { AST } from "@eslint-community/regexpp";

type OneCharacter = AST.Character | AST.CharacterSet | AST.CharacterClass | AST.CharacterClassElement;

// Python's classes cover all of Unicode.
const SETS: Record<string, RegExp> = { digit: /\p{Nd}/u, space: /\s/, word: /[\p{L}\p{N}_]/u };

const isIn = (set: string, character: string) => SETS[set]?.test(character) === true;

function inRange(min: number, max: number, character: string, flags: string): boolean {
  const holds = (spelling: string) => spelling.charCodeAt(0) >= min && spelling.charCodeAt(0) <= max;
  return (
    holds(character) || (flags.includes("i") && (holds(character.toLowerCase()) || holds(character.toUpperCase())))
  );
}

export function matchesCharacter(node: OneCharacter, character: string, flags: string): boolean {
  switch (node.type) {
    case "Character":
      return inRange(node.value, node.value, character, flags);
    case "CharacterClassRange":
      return inRange(node.min.value, node.max.value, character, flags);
    case "CharacterClass":
      return node.negate !== node.elements.some((element) => matchesCharacter(element, character, flags));
    case "CharacterSet":
      return node.kind === "any"
        ? character !== "\n" || flags.includes("s")
        : node.negate !== isIn(node.kind, character);
    default:
      return false;
  }
}

export function isAtBoundary(node: AST.BoundaryAssertion, text: string, at: number, flags: string): boolean {
  if (node.kind === "word")
    return node.negate === (isIn("word", text.charAt(at - 1)) === isIn("word", text.charAt(at)));
  if (node.kind === "start") return at === 0 || (flags.includes("m") && text[at - 1] === "\n");
  return at === text.length || (text[at] === "\n" && (flags.includes("m") || at === text.length - 1));
}
