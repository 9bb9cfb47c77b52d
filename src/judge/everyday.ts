import { isUsualProgram, wordsOf } from "../policy/commands.ts";
import type { Invocation } from "../shell/invocation.ts";
import { type OptionList, parseOptions } from "../shell/options.ts";

const NONE = /^$/;
const ANY = /^/;
/** A branch, test or host. Not a URL, a refspec, an assignment or a path that leaves the folder. */
const NAME = /^(?!.*\.\.\/)[\w.][\w./@-]*(?:::[\w:]+)?$/;
const TASK = /^(?:all|build|check|compile|test|tests|lint|fmt|format|typecheck|dev|start|watch)$/;
const CLUSTER = "n|namespace= context= A|all-namespaces l|selector= o|output= w|watch f|follow c|container= tail=";

/** Programs and their subcommands (either may be `a|b`), the only options they may have, and what an operand may be. */
type Row = readonly [command: string, options: OptionList, operand: RegExp];

/** Commands that add something, open an editor, or run the project's own build and tests. */
const WORK: readonly Row[] = [
  ["git add", "A|all u|update p|patch v|verbose N", ANY],
  ["git commit", "m|message= F|file= a|all s|signoff S q|quiet v|verbose amend no-edit allow-empty fixup=", ANY],
  ["git fetch|pull", "all p|prune t|tags r|rebase ff-only q|quiet", NAME],
  ["git switch|branch|merge|cherry-pick|init", "c|create ff-only no-ff no-edit q|quiet", NAME],
  ["git checkout", "b=", NONE],
  ["git stash", "u|include-untracked m|message=", /^(?:push|pop|apply)$/],
  ["git mv", "", NAME],
  ["mkdir", "p|parents v", ANY],
  ["cp|mv", "r|R a p v i n u", NAME],
  ["touch", "", NAME],
  ["chmod +x|u+x", "", NAME],
  ["less|more|bat|man|tldr|whatis|apropos|eza|vi|vim|nvim|nano|code", "l a N R S", /^[^+]/],
  ["top|htop|btop|jobs|fg|bg|wait|alias|python|python3|node|irb|deactivate", "", NONE],
  ["npm|pnpm|yarn|bun test|start|build|lint|dev|ci|install|i", "frozen-lockfile watch", NONE],
  ["npm|pnpm|yarn|bun run", "s|silent", TASK],
  ["make|just|ninja|mvn|gradle", "j|jobs=? s q k", TASK],
  ["cargo build|check|test|clippy|fmt|doc|bench|tree", "r|release all workspace all-targets check p|package= q", NAME],
  ["go build|test|vet|fmt|list|version", "v race cover run= count=", NAME],
  ["pytest|mypy|tsc|eslint|shellcheck|jest|vitest|rspec", "v q x s k= lf noEmit watch", NAME],
  ["python|python3 -m pytest|unittest|venv", "v q x s k=", NAME],
  ["source|.", "", /^\.?v?env\/bin\/activate$|\/\.(?:bash|zsh)rc$/],
  ["ruff check|format", "check", NAME],
  ["terraform|tofu validate|fmt|show|version", "", NONE],
];

/** Commands that only ask a service or the network, and so may also run as root. */
const QUERIES: readonly Row[] = [
  ["ping|dig|host|nslookup|traceroute", "c= 4 6", NAME],
  ["netstat|lsof", "t u l n p a P i=?", /^:\d+$/],
  ["ip a|addr|r|route|link", "", /^show$/],
  ["systemctl status|is-active|is-enabled|list-units|list-timers|cat", "user failed no-pager l", NAME],
  ["apt|dnf|brew|pip|pip3|npm|pnpm list|ls|search|show|info|outdated|freeze", "g installed upgradable depth=", NAME],
  ["docker|podman ps|images|logs|inspect|stats|info|version", "a|all q f|follow tail= since= format=", NAME],
  ["docker compose ps|logs|config", "a|all f|follow tail=", NAME],
  ["kubectl|helm get|describe|logs|top|explain|list|status|history|version", CLUSTER, NAME],
  ["gh pr|issue|run|repo|release list|view|status|checks|diff", "R|repo= json= state= L|limit= comments log", NAME],
  ["apt|apt-get update", "", NONE],
];

function fits({ program, args }: Invocation, [command, options, operand]: Row): boolean {
  const words = wordsOf(command);
  const typed = [program, ...args.slice(0, words.length - 1).map(({ text }) => text)];
  if (!words.every((word, at) => word.split("|").includes(typed[at] ?? ""))) return false;
  const { flags, operands } = parseOptions(args.slice(words.length - 1), options);
  const isPlain = operands.every(({ kind, text }) => kind !== "unknown" && operand.test(text));
  return isPlain && flags.all.every(({ isListed }) => isListed);
}

const onlyAsksAboutItself = ({ args }: Invocation) =>
  args.length === 1 && /^--(?:help|version)$/.test(args[0]?.text ?? "");

export function isEveryday(invocation: Invocation): boolean {
  if (!isUsualProgram(invocation) || invocation.stdin) return false;
  const { program } = invocation;
  // The rules watch over secondlook's own commands, and an outage must not stand in the way of a repair.
  if (program === "secondlook" || onlyAsksAboutItself(invocation)) return true;
  // What sudo starts is an invocation of its own.
  if (program === "sudo") return /^[a-z]/.test(invocation.args[0]?.text ?? "");
  const isRow = (row: Row) => row[0].includes(program) && fits(invocation, row);
  return QUERIES.some(isRow) || (!invocation.elevated && WORK.some(isRow));
}
