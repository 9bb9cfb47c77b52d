import { analyse } from "../../engine/analyse.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";

/** Commands that list names, sizes and states, and never what a file, a variable or a store holds. */
const LISTINGS = [
  ...["cd", "pwd", "ls", "ll", "tree", "find", "stat", "wc", "du", "df", "lsblk", "which", "sudo"],
  ...["whoami", "id", "hostname", "uname", "date", "uptime", "free"],
  ...["ps", "pgrep", "pidof", "jobs", "lsof", "ss", "netstat"],
  ...["git status", "git branch", "git log", "git reflog", "git stash list", "git checkout", "git switch"],
  ...["docker ps", "docker images", "docker volume ls", "docker compose ps", "podman ps", "helm list"],
  ...["kubectl get", "kubectl config current-context", "kubectl config use-context", "terraform workspace"],
];

const FILTERS = ["grep", "head", "tail", "sort", "uniq", "column"];

/** `kubectl get -o yaml` and `git log -p` print what is inside. */
const SHOWS_CONTENT = /^(?:-o|--output|--template|--raw|--patch|--word-diff|-[pLU]\d*$)/;

function isQuiet({ program, args, stdin }: Invocation): boolean {
  const words = args.map(({ text }) => text);
  if (FILTERS.includes(program)) {
    const operands = words.filter((word) => !/^(?:-|\d+$)/.test(word));
    return stdin?.producer !== undefined && operands.length <= (program === "grep" ? 1 : 0);
  }
  // `ps e` prints each process's environment.
  const showsContent = program === "ps" ? /^[a-z]*e/ : ["git", "kubectl"].includes(program) ? SHOWS_CONTENT : undefined;
  const typed = `${[program, ...words].join(" ")} `;
  return LISTINGS.some((listing) => typed.startsWith(`${listing} `)) && !words.some((word) => showsContent?.test(word));
}

/** Is the line known to print no secrets? */
export function printsNoSecrets(line: string): boolean {
  const { invocations, errors, limit } = analyse(line, { cwd: "", home: undefined });
  return invocations.length > 0 && errors.length === 0 && !limit && invocations.every(isQuiet);
}
