import { type Call, measureBesideBaseline } from "./calls.ts";
import { fileToolCall, PAYLOADS } from "./payloads.ts";
import type { Benchmark } from "./types.ts";
import type { Workspace } from "./workspace.ts";

const SILENCE = /^$/;

const KUBECONFIG = `apiVersion: v1
kind: Config
current-context: prod-eu
contexts:
- name: prod-eu
  context: { cluster: prod-eu, namespace: payments }
`;

const numbered = (count: number, text: (number: number) => string) =>
  Array.from({ length: count }, (_, number) => text(number)).join("");

const MAKEFILE = `CFLAGS = -O2 -Wall
${numbered(50, (n) => `part${n}:\n\t$(CC) $(CFLAGS) -o out/$@ src/$@.c\n\n`)}ship: part1 part2 part3
\tgit push --force origin main
`;
const SCRIPT = `set -e\n${numbered(30, (n) => `if [ -f part${n}.c ]; then\n  cc -o "out/part${n}" part${n}.c\nfi\n`)}terraform destroy\n`;
const SCROLLBACK = `${"some output\n".repeat(200)}dev@laptop:~$ ssh root@prod1\nroot@prod1:/# rm -rf etc`;

function calls({ project, write, handler }: Workspace): Call[] {
  write("home/.kube/config", KUBECONFIG);
  write("home/project/Makefile", MAKEFILE);
  write("home/project/deploy.sh", SCRIPT);
  const agent = handler("rules", "--host", "claude-code");
  const fromAgent = (name: string, command: string, answer: RegExp, prepare?: () => void): Call => ({
    name,
    argv: agent,
    input() {
      prepare?.();
      return JSON.stringify(PAYLOADS["claude-code"](command, project));
    },
    answer,
  });
  // The same content would not be stored again.
  let drafts = 0;
  const redraft = () => void write("home/project/drafts/notes.md", `draft ${drafts++}\n`);
  const edit = { file_path: `${project}/src/1.txt`, old_string: "changed", new_string: "edited" };

  return [
    fromAgent("files/new", "echo a > new.md", SILENCE),
    fromAgent("files/overwrite", "echo a > drafts/notes.md", SILENCE, redraft),
    fromAgent("files/delete", "rm -rf drafts", /undo/, redraft),
    fromAgent("targets/kubernetes", "kubectl delete deployment web", /prod-eu/),
    fromAgent("scripts/make", "make ship", /Makefile/),
    fromAgent("scripts/shell", "sh deploy.sh", /deploy\.sh/),
    { name: "tools/edit", argv: agent, input: () => fileToolCall("Edit", edit, project), answer: SILENCE },
    {
      name: "targets/prompt",
      argv: handler("rules"),
      input: () => JSON.stringify({ version: 1, command: "rm -rf etc", cwd: project, tab: "", transcript: SCROLLBACK }),
      answer: /prod1/,
    },
  ];
}

/** Lines that need a look at the disk, a copy, a target, a script or the scrollback. */
export const lookUps: Benchmark = (space, plan) => measureBesideBaseline(calls(space), plan, space);
