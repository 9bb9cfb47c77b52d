const delimited = (group: string) =>
  String.raw`(?:\\[^]|(?!\k<${group}>)[^\\\n[]|\[\^?\]?(?:\[:\w+:\]|(?!\k<${group}>)[^\][\n])*\])*\k<${group}>`;
const plain = (group: string) => String.raw`(?:\\[^]|(?!\k<${group}>)[^\\\n])*\k<${group}>`;

const PIECE = [
  String.raw`[\s;{}!,$~+\d]+`,
  `(?<address>/)${delimited("address")}[IM]*`,
  String.raw`s(?<s>[^\w\s\\[\]])${delimited("s")}${plain("s")}[gpiImM\d]*`,
  String.raw`y(?<y>[^\w\s\\[\]])${plain("y")}${plain("y")}`,
  String.raw`[:btT] *\w*(?=[;\n}]|$)`,
  "[=dDgGhHlnNpPqQxz]",
].join("|");

/** A script made only of pieces known to print. `w`, `e` and anything unusual are not among them. */
export function isReadOnlySed(script: string): boolean {
  const piece = new RegExp(PIECE, "y");
  while (piece.lastIndex < script.length) if (!piece.test(script)) return false;
  return true;
}
