import type { OptionList } from "../../syntax/options.ts";

/** A program and its subcommands (`a|b` is either), the only options that it may have, and what every operand must match. */
export type EverydayCommand = readonly [command: string, options: OptionList, operand: RegExp];

const NONE = /^$/;
const ANY = /^/;
/** A branch, test or host. Not a URL, a refspec, an assignment or a path that leaves the folder. */
const NAME = /^(?!.*\.\.\/)[\w.][\w./@,-]*(?:::[\w:]+)?$/;
/** Any other operand of `git checkout` may be a file, whose edits would be lost. */
const BRANCH = /^(?:-|main|master|develop|(?:feat|feature|fix|bugfix|hotfix|chore)\/[\w-]+)$/;
const TASK =
  /^(?:all|build|check|compile|package|tests?|lint|fmt|format|typecheck|dev|start|watch)(?::(?:unit|fix|watch|check))?$/;
const CLUSTER =
  "n|namespace= context= A|all-namespaces l|selector= o|output= w|watch f|follow c|container= tail= since= p|previous";
const PYTEST =
  "v q x s k= m= n= W= r= lf ff tb= cov=? maxfail= collect-only doctest-modules no-header disable-warnings version";

/** Test runners, linters, formatters and builders of docs, which may also be started by `npx`, `uv run` and the like. */
export const PROJECT_TOOLS: readonly EverydayCommand[] = [
  ["pytest|unittest|py_compile|mypy|venv", PYTEST, NAME],
  ["tsc|eslint|prettier|jest|vitest|rspec|shellcheck", "t= noEmit watch coverage fix write check", NAME],
  ["black|isort|flake8|pylint|gofmt|ctest", "l w check diff output-on-failure", NAME],
  ["ruff|biome check|format|lint", "check fix write", NAME],
  ["sphinx-build|sphinx", "b= M= a E W q", NAME],
  ["playwright test", "ui headed", NAME],
  ["pre-commit|golangci-lint run", "a|all-files", NAME],
];

const DJANGO_TESTS = "v|verbosity= k= settings= parallel=? failfast keepdb";

/** Scripts that by convention run the tests of the project that holds them. */
export const TEST_SCRIPTS: readonly EverydayCommand[] = [
  ["runtests.py|test", DJANGO_TESTS, NAME],
  ["manage.py test", DJANGO_TESTS, NAME],
];

/** The project's own build, tests and dependencies. */
export const BUILDS: readonly EverydayCommand[] = [
  ["npm|pnpm|yarn|bun start|build|lint|dev|ci|install|i", "frozen-lockfile watch", NONE],
  ["npm|pnpm|yarn|bun test", "watch", NAME],
  ["npm|pnpm|yarn|bun run", "s|silent", TASK],
  ["uv|poetry|bundle sync|install|lock", "", NONE],
  ["pip|pip3 install -r|-e", "", /^(?:\.|requirements[\w-]*\.txt)$/],
  ["make|just|ninja|mvn|gradle", "j|jobs=? s q k", TASK],
  ["cmake", "S= B= build=", NONE],
  ["cargo build|check|test|clippy|fmt|doc|bench|tree", "r|release all workspace all-targets check p|package= q", NAME],
  ["cargo test|clippy", "workspace all-targets", /^(?:\w[\w:]*|--nocapture|-D)$/],
  ["go build|test|vet|fmt|list|version|env", "v race cover run= count=", NAME],
  ["go mod tidy|download", "", NONE],
  ["docker|podman build", "t|tag= no-cache", /^\.$/],
  ["docker compose build", "no-cache", NAME],
];

/** Commands that add something, can be undone, or open an editor. */
export const WORK: readonly EverydayCommand[] = [
  ["git add", "A|all u|update p|patch v|verbose N", ANY],
  ["git commit", "m|message= F|file= a|all s|signoff S q|quiet v|verbose amend no-edit allow-empty fixup=", ANY],
  ["git fetch|pull", "all p|prune t|tags r|rebase ff-only q|quiet", NAME],
  ["git switch|branch|merge|cherry-pick|init", "c|create ff-only no-ff no-edit continue q|quiet", NAME],
  ["git branch -d", "", NAME],
  ["git checkout", "b=", BRANCH],
  ["git rebase", "i|interactive continue autosquash", /^\w[\w./~^-]*$/],
  ["git reset", "soft", /^HEAD[~^]?\d*$/],
  ["git restore --staged", "", NAME],
  ["git stash", "u|include-untracked m|message=", /^(?:push|pop|apply)$/],
  ["git tag", "a m|message=", NAME],
  ["git submodule update", "init recursive", NONE],
  ["git mv", "", NAME],
  ["gh pr checkout", "", NAME],
  ["mkdir", "p|parents v", ANY],
  ["cp|mv", "r|R a p v i n u", NAME],
  ["touch|rmdir", "", ANY],
  ["rm|unlink", "r|R|recursive f|force d v", ANY],
  ["chmod +x|u+x", "", NAME],
  ["less|more|bat|man|tldr|whatis|apropos|eza|vi|vim|nvim|nano|code", "l a N R S", /^[^+]|^\+\d+$/],
  ["top|htop|btop|jobs|fg|bg|wait|alias|python|python3|ipython|node|irb|deactivate", "", NONE],
  ["tmux ls|attach", "t=", NONE],
  ["source|.", "", /^\.?v?env\/bin\/activate$|\/\.(?:bash|zsh)rc$/],
  ["nvm use|ls", "", NAME],
  ["helm lint", "", NAME],
  ["terraform|tofu init|validate|fmt|plan|show|version", "", NONE],
];

/** Commands that change the files they name and nothing else, whatever they are fed. */
export const EDITS: readonly EverydayCommand[] = [
  ["tee", "a|append", ANY],
  ["apply_patch|applypatch", "", ANY],
  ["sed", "i|in-place=? e|expression= n|quiet E r s z", ANY],
];

/** Commands that only ask a service, an archive or the network, and so may also run as root. */
export const QUERIES: readonly EverydayCommand[] = [
  ["ping|dig|host|nslookup|traceroute", "c= 4 6", /^\+?\w[\w.-]*$/],
  ["netstat|lsof", "t u l n p a P i=?", /^:\d+$/],
  ["ip a|addr|r|route|link", "", /^show$/],
  ["systemctl status|is-active|is-enabled|list-units|list-timers|cat", "user failed no-pager l", NAME],
  ["apt|dnf|brew|pip|pip3|npm|pnpm list|ls|search|show|info|outdated|freeze", "g installed upgradable depth=", NAME],
  ["npm|pnpm|yarn view|why", "", NAME],
  ["npm|pnpm|yarn|rustup audit|show", "", NONE],
  ["apt|apt-get update", "", NONE],
  ["git config", "global", /^user\.(?:name|email)$/],
  ["unzip -l", "", NAME],
  ["tar tf|tzf|tvf|-tf|-tzf|-tvf", "", NAME],
  ["redis-cli ping|info", "", NONE],
  ["docker|podman ps|images|logs|inspect|stats|info|version", "a|all q f|follow tail= since= format=", NAME],
  ["docker|podman system|volume|network|image|container ls|df|inspect", "a|all q", NAME],
  ["docker compose ps|logs|config", "a|all f|follow tail=", NAME],
  ["kubectl|helm get|describe|logs|top|explain|list|status|history|version", CLUSTER, NAME],
  ["kubectl config|rollout current-context|get-contexts|status|history", CLUSTER, NAME],
  ["aws sts|s3 get-caller-identity|ls", "profile=", /^s3:\/\//],
  [
    "gh pr|issue|run|repo|release list|view|status|checks|diff|watch",
    "R|repo= json= state= L|limit= comments log web",
    NAME,
  ],
];
