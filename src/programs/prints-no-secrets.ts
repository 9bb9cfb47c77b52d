import type { Invocation } from "../syntax/shell/invocation.ts";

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
const CONTENT_OPTION = /^(?:-o|--output|--template|--raw|--patch|--word-diff|-[pLU]\d*$)/;

function showsContent(program: string, word: string): boolean {
  // `ps e` prints each process's environment.
  if (program === "ps") return /^[a-z]*e/.test(word);
  return ["git", "kubectl"].includes(program) && CONTENT_OPTION.test(word);
}

export function printsNoSecrets({ program, args, stdin }: Invocation): boolean {
  const words = args.map(({ text }) => text);
  if (FILTERS.includes(program)) {
    const operands = words.filter((word) => !/^(?:-|\d+$)/.test(word));
    return stdin?.producer !== undefined && operands.length <= (program === "grep" ? 1 : 0);
  }
  const typed = `${[program, ...words].join(" ")} `;
  return (
    LISTINGS.some((listing) => typed.startsWith(`${listing} `)) && !words.some((word) => showsContent(program, word))
  );
}
