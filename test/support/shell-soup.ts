import fc from "fast-check";

const TOKENS = [
  ..."; | || & && ( ) { } $( ` ' \" \\ < > >> <<E <<< <( >( ${ $(( )) [[ ]] # ! = * ? [ ] ~ , .. $ $x $1 $@ {} / . - --".split(
    " ",
  ),
  ..."if then else fi for in do done while case esac function f() time x= a=( E".split(" "),
  ..."rm -rf sudo sh -c eval xargs -I find -exec ssh env cd echo printf cat curl tee git push parallel trap read set".split(
    " ",
  ),
  ..."python3 node perl psql DROP TABLE DELETE FROM WHERE import os.system( require( tar dd of= chmod docker exec".split(
    " ",
  ),
  ...["\n", " ", " ", " ", "\t", "\0", "é", "\uE000", "\uE001", "\ud800", "constructor", "__proto__"],
];

/** Text that is nearly shell, and so reaches deep into the parsers. It is only ever analysed. */
export const shellSoup = fc
  .array(fc.tuple(fc.constantFrom(...TOKENS), fc.constantFrom(" ", " ", "")), { maxLength: 30, size: "max" })
  .map((tokens) => tokens.flat().join(""));
