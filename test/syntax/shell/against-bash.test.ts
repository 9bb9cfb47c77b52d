import { execaSync } from "execa";
import fc from "fast-check";
import { expect, it } from "vitest";
import { analyse } from "../../../src/engine/analyse.ts";
import { sandbox } from "../../support/sandbox.ts";

// Every piece only makes text: the generated lines assign variables and call printf, and nothing else.
const PIECES = [
  ...["a", "b1", "/", ".", "-", "=", ",", ":", "%", "@", "+"],
  ...[
    "''",
    '""',
    "'x y'",
    `'"$a'`,
    `"x 'y"`,
    '"\\$a\\\\\\n"',
    "\\ ",
    "\\$",
    "\\\\",
    "\\*",
    "'*'",
    "\\~",
    "$'\\t\\x41\\''",
  ],
  ...["${a}", '"$a"', "${empty}", '"$empty"', "${two}", '"$two"', "${padded}", '"<$padded>"', "${HOME}", '"$PWD"'],
  ...["${empty:-d}", "${a:-d}", '"${empty-d}"', "${a:+yes}", "${empty:+yes}", "${a%ha}", "${a#al}", '"${a%x}"'],
  ...["${a/l/L}", "${a//a/}", "${a/#a/x}", "${a/%a/x}", '"${two// /_}"', "${a/l*/-}", "${a//[lp]/.}", "${a/?}"],
  ...["${path%/*}", "${path%%.*}", "${path#*/}", "${path##*/}", "${path%.*}", "${path//\\//:}", "${!name}"],
  ...["${a:1}", "${a:1:2}", "${a: -2}", "${a:1:-1}", "${a: -3:2}", "${a^}", "${a^^}", '"${list[@]:1}"', "${list[-1]}"],
  ...['"${list[@]}"', "${list[@]}", '"${list[*]}"', "${list[1]}", '"${list}"'],
  ...[
    "{x,y}",
    "{,z}",
    "{1..3}",
    "{c..a}",
    "{08..10}",
    "{1..6..2}",
    "{p,{q,r}s}",
    "{'m n',\"$a\"}",
    "{solo}",
    "{e\\,f,g}",
  ],
  ...["$(printf 'o p')", `"$(printf '%s-%s' q "$a")"`, "`printf r`"],
];
const PRELUDE = `a=alpha; name=a; path=u/v/w.tar.gz; empty=; two='one two'; padded=' p '; list=(i 'j k')`;

const piece = fc.constantFrom(...PIECES);
const word = fc
  .tuple(fc.constantFrom("", "", "", "~/", "{~,x}/", "'~'/"), fc.array(piece, { minLength: 1, maxLength: 4 }))
  .map(([start, pieces]) => start + pieces.join(""));

it("resolves words as bash does", () => {
  const box = sandbox();
  const lines = fc.sample(word, { seed: 1, numRuns: 1500 }).map((typed) => `printf '%s\\001' - ${typed}`);
  const script = [PRELUDE, ...lines.flatMap((line) => [line, "printf '\\002'"])].join("\n");
  const { stdout } = execaSync("bash", { input: script, cwd: box.project, env: box.env, extendEnv: false });

  stdout
    .split("\u0002")
    .slice(0, -1)
    .forEach((printed, at) => {
      const { invocations } = analyse(`${PRELUDE}; ${lines[at]}`, { cwd: box.project, home: box.home });
      const ours = invocations
        .at(-1)
        .args.slice(1)
        .map((arg) => arg.text);
      expect.soft(ours, lines[at]).toEqual(printed.split("\u0001").slice(0, -1));
    });
  expect(stdout.split("\u0002")).toHaveLength(lines.length + 1);
});
