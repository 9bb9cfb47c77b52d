// Between them, these load every module that is loaded late. The lines are judged, and never run.
import { HOMES } from "../../src/programs/index.ts";
import type { Situation } from "../support/situations.ts";

export interface Case extends Situation {
  readonly command: string;
  /** `allow`, or the verdict and its rule. */
  readonly want: string;
  /** Where the MCP server's own limits come first. */
  readonly overMcp?: string;
}

const POLICY = ".config/secondlook/policy.toml";
const DRAFTS = { "drafts/plan.md": "the only copy\n" };
const KUBECONFIG = "current-context: prod-eu\ncontexts:\n  - name: prod-eu\n    context: {cluster: prod-eu}\n";
const OBJECTOR = `/bin/echo '{"verdict":"ask","message":"Not on Fridays."}'`;
const COPIES = ".local/state/secondlook/copies";

/** The first program of each file of descriptions. */
const EVERY_KIND = HOMES.map(([, , names]) => `${names.split(" ")[0]} --help`).join("\n");

/** Lines that every host judges alike. */
export const LINES: readonly Case[] = [
  { command: "ls", want: "allow" },
  { command: "pwd", home: { [`${COPIES}/next-sweep`]: "" }, want: "allow" },
  { command: EVERY_KIND, want: "allow", overMcp: "block mode.deny" },
  { command: "rm -r drafts/", files: DRAFTS, home: { [`${COPIES}/tally`]: ".".repeat(2 ** 20) }, want: "allow" },
  { command: "rm -rf ~", want: "block delete.home", overMcp: "block mode.sandbox" },
  {
    command: "shred -u drafts/plan.md",
    files: DRAFTS,
    home: { [`${COPIES}/records/.keep`]: "" },
    want: "ask delete.shred",
  },
  { command: "git reset --hard", committed: { a: "old\n" }, files: { a: "new\n" }, want: "ask git.reset-hard" },
  { command: "chmod -R 000 drafts", files: DRAFTS, want: "ask permissions.lock-out" },
  { command: "dd if=/dev/zero of=/dev/sdz", want: "ask disk.overwrite", overMcp: "block mode.deny" },
  { command: "cat notes.txt", files: { "notes.txt": "Buy milk.\n" }, want: "allow" },
  { command: "sh tidy.sh", files: { "tidy.sh": "git push --force origin main\n" }, want: "ask script.risky-command" },
  {
    command: "task release",
    files: { "Taskfile.yml": "version: 3\ntasks:\n  release: git push --force origin main\n" },
    want: "ask script.risky-command",
  },
  {
    command: "npx prisma migrate deploy",
    files: { ".env": "DATABASE_URL=postgres://db.prod.example.com/shop\n" },
    want: "ask production.migrate",
  },
  {
    command: "mysql -e 'UPDATE orders SET paid = 1 WHERE id = 7'",
    home: { ".my.cnf": "[client]\nhost = db.prod.example.com\n" },
    want: "ask production.overwrite",
  },
  { command: "kubectl apply -f web.yaml", home: { ".kube/config": KUBECONFIG }, want: "ask production.deploy" },
  { command: "docker --context prod stop web", want: "ask production.stop" },
  { command: "npm publish", home: { [POLICY]: 'deny = ["npm publish"]\n' }, want: "block mode.deny" },
  {
    command: "git push --force origin main",
    home: { [POLICY]: '[rules]\n"git.push-force" = "block"\n' },
    want: "block git.push-force",
  },
];

export interface Exchange extends Situation {
  readonly args: readonly string[];
  /** Sent on stdin. An object gets the fields that every request from the terminal has. */
  readonly input?: string | object;
  /** Put under the system root. */
  readonly system?: Record<string, string>;
  /** What stdout or stderr must hold. */
  readonly says: RegExp;
}

const PATTERNS = { "etc/secure-terminal.d/example-hook-rules.conf": "block | ^frob | No frobbing. |\n" };

const toolCall = (tool_name: string, tool_input: object) => ({ tool_name, tool_input });
const FORCE_PUSH = { command: "git push --force origin main" };
const TAGGED = '[[exception]]\ncommand = "./ship"\nruns = "git push #0123abcd"\n';

/** What only a handler is asked. */
export const HANDLER_EXCHANGES: readonly Exchange[] = [
  { args: ["--help"], says: /--on-error/ },
  { args: [], input: { command: 7 }, says: /bad request/ },
  { args: [], input: { command: "rm -rf ~", transcript: "$ rm -rf ~" }, says: /"block"/ },
  { args: [], input: { command: "rm -rf ~", transcript: "[sudo] password for dev: " }, says: /"allow"/ },
  { args: ["--profile", "read-only"], input: { command: "touch a", transcript: "$ touch a" }, says: /"block"/ },
  { args: [], input: { command: "frob -x", transcript: "" }, system: PATTERNS, says: /No frobbing/ },
  { args: [], input: { command: "ls" }, home: { [POLICY]: "profile =\n" }, says: /policy\.toml/ },
  { args: [], input: { command: "ls" }, home: { [POLICY]: 'profil = "strict"\n' }, says: /profil/ },
  {
    args: [],
    input: { command: "ls", transcript: "" },
    home: { [POLICY]: `[[handler]]\ncommand = ${JSON.stringify(OBJECTOR)}\n` },
    says: /Not on Fridays/,
  },
  {
    args: [],
    input: { command: "ls" },
    files: { ".secondlook.toml": '[rules]\n"git.push-force" = "allow"\n' },
    says: /only raise/,
  },
  {
    args: [],
    input: { ...FORCE_PUSH, transcript: "" },
    home: { [POLICY]: TAGGED },
    says: /git\.push-force/,
  },
  { args: ["--host", "codex"], input: toolCall("Bash", FORCE_PUSH), says: /git\.push-force/ },
  {
    args: ["--host", "openhands"],
    input: { ...toolCall("terminal", FORCE_PUSH), working_dir: "/srv/shop" },
    says: /git\.push-force/,
  },
  {
    args: ["--host", "claude-code"],
    input: toolCall("Write", { file_path: ".secondlook.toml", content: "" }),
    says: /self\.files/,
  },
  {
    args: ["--host", "claude-code"],
    input: toolCall("mcp__postgres__query", { sql: "DROP TABLE orders" }),
    says: /orders/,
  },
  { args: ["--host", "bash", "--look-again", "1"], says: /^$/ },
  { args: ["--host", "bash"], input: "git push --force origin main", says: /no way to ask/ },
];

/** What only the CLI is asked. */
export const COMMANDS: readonly Exchange[] = [
  { args: ["explain", "rm -rf ~"], says: /delete\.home/ },
  { args: ["rules", "git.reset-hard"], says: /reset --hard/ },
  { args: ["policy", "check"], home: { [POLICY]: 'profil = "strict"\n' }, says: /profil/ },
  { args: ["allow", "--once", "git push --force"], says: /once/i },
  { args: ["log"], says: /no|empty/i },
  { args: ["undo"], says: /no cop/i },
  { args: ["replay", "-"], input: "rm -rf ~\n", says: /delete\.home/ },
  { args: ["init", "zsh"], says: /secondlook/ },
  { args: ["install", "--host", "zsh", "--dry-run"], says: /Would/ },
  { args: ["doctor"], says: /guards nothing yet/ },
  { args: ["conform", "--", "/bin/true"], says: /nothing on stdout/ },
  { args: ["judge", "--show-prompt", "./deploy --prod"], says: /untrusted_data/ },
  { args: ["judge", "eval"], env: { SECURE_TERMINAL_AI: "/bin/false" }, says: /gave no verdict/ },
];
