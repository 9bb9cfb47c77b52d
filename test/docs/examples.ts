import { symlinkSync } from "node:fs";
import { marked, type Tokens } from "marked";
import { expect } from "vitest";
import { inPackage } from "../../src/setup/build/package-root.ts";
import { HANDLER_NAMES, handlerPath } from "../../src/setup/executables.ts";
import { CLI, runIn } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";

type Sandbox = ReturnType<typeof sandbox>;

/** What the docs call the sandbox's home folder. Examples start in its `project`. */
const HOME = "/home/dev";
const SEPARATOR = "\u001e";

function codeBlocks(markdown: string): Tokens.Code[] {
  const blocks: Tokens.Code[] = [];
  marked.walkTokens(marked.lexer(markdown), (token) => {
    if (token.type === "code") blocks.push(token as Tokens.Code);
  });
  return blocks;
}

const isSession = (block: Tokens.Code) => /^console\b/.test(block.lang ?? "");
export const hasExamples = (markdown: string) => codeBlocks(markdown).some(isSession);

/** Splits a session at each `$ `. A command goes on while its lines end in a backslash or a pipe. */
function steps(session: string) {
  const [lead, ...parts] = session.split(/^\$ /m);
  if (lead.trim()) throw new Error(`A console block must begin with "$ ":\n${session}`);
  return parts.map((part) => {
    const command = /^(?:.*[\\|]\n)*.*/.exec(part)[0];
    return { command, expected: part.slice(command.length) };
  });
}

const tidy = (text: string) => text.replace(/[ \t]+$/gm, "").replace(/^\n+|\n+$/g, "");

/** `...` stands for any text. On a line of its own it stands for any number of lines, or none. */
function matches(expected: string, actual: string): boolean {
  const pieces = expected.split(/^ *\.\.\.\n|\n *\.\.\.$(?!\n)|\.\.\./m);
  const pattern = pieces.map((piece) => piece.replace(/[^\w\s]/g, "\\$&")).join("[^]*");
  return new RegExp(`^${pattern}$`).test(actual);
}

function withProgramsOnPath(box: Sandbox): Sandbox {
  const wrap = (name: string, command: string) =>
    box.write(`${box.base}/bin/${name}`, `#!/bin/sh\nexec ${command} --system-root '${box.systemRoot}' "$@"\n`, 0o755);
  wrap("secondlook", `'${process.execPath}' '${CLI}'`);
  for (const name of HANDLER_NAMES) wrap(`secondlook-${name}`, `'${handlerPath(name)}'`);
  symlinkSync(inPackage("node_modules"), `${box.base}/node_modules`);
  return { ...box, env: { ...box.env, PATH: `${box.base}/bin:${box.env.PATH}` } };
}

async function runSession(box: Sandbox, session: string) {
  const examples = steps(session);
  // The separator keeps the exit status, so that an example may show `echo $?`.
  const script = examples.map(({ command }) => `${command.replaceAll(HOME, box.home)}\nnext_example\n`);
  const prelude = `exec 2>&1; next_example() { local status=$?; printf '${SEPARATOR}'; return $status; }\n`;
  const { stdout } = await runIn(box, "bash", ["-c", prelude + script.join("")]);
  const outputs = String(stdout).replaceAll(box.home, HOME).replaceAll(box.systemRoot, "").split(SEPARATOR);
  examples.forEach(({ command, expected }, index) => {
    const actual = tidy(outputs[index] ?? "(the shell had ended)");
    if (!matches(tidy(expected), actual)) expect(actual, `$ ${command}`).toBe(tidy(expected));
  });
}

/** In one sandbox and in order, writes each block marked `file=PATH` and runs each one marked `console`. */
export async function runExamples(markdown: string): Promise<void> {
  const box = withProgramsOnPath(sandbox());
  for (const block of codeBlocks(markdown)) {
    const path = /\bfile=(\S+)/.exec(block.lang ?? "")?.[1];
    if (path) {
      const file = path.replace(/^(~|\/home\/dev)?\//, (_, home) => `${home ? box.home : box.systemRoot}/`);
      box.write(file, `${block.text.replaceAll(HOME, box.home)}\n`, block.text.startsWith("#!") ? 0o755 : 0o644);
    } else if (isSession(block)) {
      await runSession(box, block.text);
    }
  }
}
