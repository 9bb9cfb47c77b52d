/**
 * awk acts only through `system`, pipes, `print >` and gawk's `@` forms and network files. Telling its strings from its
 * regexes takes a parser, so those are looked for everywhere, and a `>` after any `print` is taken to redirect.
 */
export function isReadOnlyAwk(program: string): boolean {
  const afterPrint = program.slice(`${program}print`.indexOf("print"));
  return !/system|@|\/inet|\\\r?\n/.test(program) && !/>(?!=)/.test(afterPrint) && !mayPipe(program, afterPrint);
}

const mayPipe = (program: string, afterPrint: string) =>
  (program.includes("getline") ? program : afterPrint).replaceAll("||", "").includes("|");
