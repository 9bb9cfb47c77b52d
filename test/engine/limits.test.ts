import { expect, it } from "vitest";
import { judgeLine } from "../support/judge-line.ts";

const DANGER = "git reset --hard";
const nest = (open: string, close: string, times: number) => `${open.repeat(times)}${DANGER}${close.repeat(times)}`;

it.each([
  ["a 500 KB heredoc", `cat <<E\n${"some $text\n".repeat(50_000)}E\n${DANGER}`],
  ["a heredoc of 300,000 lines", `cat <<'E'\n${"a;\n".repeat(300_000)}E\n${DANGER}`],
  ["a chain of 20,000 commands", `${"echo a && ".repeat(20_000)}${DANGER}`],
  ["a pipeline of 20,000 commands", `${"cat a | ".repeat(20_000)}${DANGER}`],
  ["long arithmetic", `echo $((${"1+".repeat(100_000)}$(${DANGER})))`],
  ["60 nested substitutions", nest("echo $(", ")", 60)],
  ["100,000 arguments", `ls ${"file ".repeat(100_000)}; ${DANGER}`],
])("sees past %s", (_, line) => {
  expect(judgeLine(line).findings.map(({ rule }) => rule)).toEqual(["git.reset-hard"]);
});

it.each([
  ["1 MiB", `echo ${"a".repeat(1 << 20)}`],
  ["8 MiB", `cat ${"<<a".repeat(300_000)}; ${DANGER}`],
  ["operators", `ls ${"<a".repeat(500_000)}; ${DANGER}`],
  ["64 levels", nest("echo $(", ")", 10_000)],
  ["levels", nest("( ", " )", 10_000)],
  ["words", nest("sudo ", "", 5_000)],
  ["words", nest("eval ", "", 5_000)],
  ["64 levels", `echo ${nest("${a:-", "}", 5_000)}`],
  ["after expansion", `echo ${"{a,b}".repeat(40)}`],
  ["64 levels", nest("sudo ", "", 100)],
  ["paths", `find ${"a ".repeat(5_000)} -exec rm ${"{} ".repeat(5_000)} +`],
  ["after expansion", `echo ${"a ".repeat(150)} | xargs -I{} echo ${"{} ".repeat(100_000)}`],
  ["after expansion", `a=xx; ${"a=$a$a; ".repeat(60)}`],
  ["commands", `f0() { ls; }; ${Array.from({ length: 30 }, (_, n) => `f${n + 1}() { f${n}; f${n}; }; `).join("")}f30`],
])("asks at the limit of %s", (limit, line) => {
  expect(judgeLine(line)).toMatchObject({ verdict: "ask", message: expect.stringContaining(limit) });
});

it("keeps what it found before a limit", () => {
  expect(judgeLine(`rm -rf /; ${"sudo ".repeat(100)}ls`).verdict).toBe("block");
  expect(judgeLine(`rm -rf /; ls ${"<a".repeat(500_000)}`).verdict).toBe("block");
});
