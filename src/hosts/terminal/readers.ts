import { batchProgress, mayGoOn, pythonProgress, sqlProgress } from "./repl-progress.ts";
import { finished, type Progress, shellProgress } from "./shell-progress.ts";

export interface Reader {
  /** The first stands for the others, where only the prompt shows what is running. */
  readonly names: readonly string[];
  /** Its groups may name the `database` and the `server`. */
  readonly prompt: RegExp;
  /** The prompt for a statement's further lines. */
  readonly more?: RegExp;
  /** Other programs have such a prompt too, so it counts only if this one is known to be running. */
  readonly isPromptCommon?: boolean;
  readonly progress: (text: string) => Progress;
  /** How to drop an unfinished statement, if Ctrl-C is not the way. */
  readonly toDrop?: string;
  /** What starts a line that it hands to a shell. */
  readonly shellEscape?: string;
  readonly client?: DatabaseClient;
  /** An application's console. `environment` finds, in its greeting or prompt, the one that it has loaded. */
  readonly console?: { readonly environment: RegExp; readonly inProduction: readonly string[] };
}

interface DatabaseClient {
  /** The option that names a database. Without one, it is the only operand. */
  readonly database?: string;
  /** The option that names a server. */
  readonly server?: string;
  /** A statement that moves to another database, where the prompt would not show that. */
  readonly switches?: RegExp;
  /** What it prints when it starts. */
  readonly greeting?: RegExp;
}

const TAGS = String.raw`(?:[(\[][^()[\]]*[)\]] ?)*`;
const LOGIN = String.raw`\[?(?<user>[\w.-]+)@(?<machine>[\w.-]+)(?:[: ]\[?(?<folder>.*?))??\]?(?: ?\([^()]*\))? ?[$#%>]`;
const OH_MY_ZSH = String.raw`➜ +\S+(?: git:\(\S+\))?(?: ✗)?`;

/** Prompts that say where the shell is: Debian's, Red Hat's, macOS's and fish's; Alpine's and SUSE's; zsh's; others. */
export const TELLING_PROMPTS = [
  new RegExp(`^${TAGS}${LOGIN}(?: |$)`),
  /^(?<machine>[\w.-]+):(?<folder>[~/].*?) ?[$#](?: |$)/,
  /^(?!(?:ba|z)?sh\b)(?<machine>[a-z][\w.-]*\w)[%#](?: |$)/i,
  /^\[(?<machine>[a-z][\w.-]*) (?<folder>[^\]]+)\][$#](?: |$)/i,
  /^(?<folder>[~/]\S*) [$#](?: |$)/,
];

const ZSH_CONSTRUCT =
  "for|while|until|select|if|then|elif|else|case|function|cursh|subsh|[db]?quote|heredocd?|pipe|cmd\\w+|array";

export const SHELL: Reader = {
  names: [],
  prompt: new RegExp(`^${TAGS}(?:${LOGIN}|${OH_MY_ZSH}|(?:\\S+ )??\\S*?[$#%>❯])(?: |$)`),
  more: new RegExp(`^(?:(?:${ZSH_CONSTRUCT}) ?)*>(?: |$)`),
  progress: shellProgress,
};

export const REPLS: readonly Reader[] = [
  {
    names: ["sqlite3", "sqlite", "sqlcipher"],
    prompt: /^sqlite>(?: |$)/,
    more: /^(?:[ (x\d'"`/*[]{3}|[(x\d'"`/*[]* *)\.\.\.>(?: |$)/,
    progress: sqlProgress,
    toDrop: "enter !; (Ctrl-C keeps them, and Ctrl-D runs them)",
    client: { switches: /^\s*\.open\s+(?:--\w+\s+)*["']?([^\s"']+)/, greeting: /^SQLite version/ },
  },
  {
    names: ["psql", "ysqlsh"],
    prompt: /^(?:[\w.-]+@(?<server>[\w.-]+)(?::\d+)?[ :/])?(?<database>[\w.-]+)(?:::\w+)?=[*!?]?[#>](?: |$)/,
    more: /^(?:[\w.-]+@[\w.-]+(?::\d+)?[ :/])?[\w.-]+(?:::\w+)?[-'"($*][*!?]?[#>](?: |$)/,
    progress: sqlProgress,
    toDrop: "press Ctrl-C or enter \\r",
    client: { database: "-d", server: "-h" },
  },
  {
    names: ["mysql", "mariadb"],
    prompt: /^(?:mysql|(?:MariaDB|MySQL|mysql) \[(?:\(none\)|(?<database>[^\]]+))\])>(?: |$)/,
    more: /^ +(?:[-'"`]|\/\*)>(?: |$)/,
    progress: sqlProgress,
    toDrop: "press Ctrl-C or enter \\c",
    client: { database: "-D", server: "-h", switches: /^\s*(?:use|\\u)\s+`?([\w$-]+)/i, greeting: /^Welcome to the M/ },
  },
  {
    names: ["mycli"],
    prompt: /^(?:MySQL|MariaDB|mysql|mariadb) [\w.-]+@(?<server>[\w.-]+):(?:\(none\)|(?<database>[\w$-]+))>(?: |$)/,
    progress: finished,
    client: { database: "-D", server: "-h" },
  },
  {
    names: ["duckdb"],
    prompt: /^(?:\w+ )?D(?: |$)/,
    more: /^ *[·‣](?: |$)/,
    isPromptCommon: true,
    progress: sqlProgress,
    client: { switches: /^\s*(?:\.open|use)\s+(?:--\w+\s+)*["']?([^\s"';]+)/i },
  },
  {
    names: ["sqlcmd"],
    prompt: /^1>(?: |$)/,
    more: /^(?:[2-9]|\d\d+)>(?: |$)/,
    progress: batchProgress,
    toDrop: "enter :reset",
    client: { database: "-d" },
  },
  {
    names: ["sqlplus"],
    prompt: /^SQL>(?: |$)/,
    more: /^[ \d]{2}\d(?: {1,2}|$)/,
    progress: sqlProgress,
    toDrop: "enter a lone dot",
    client: {},
  },
  {
    names: ["cqlsh"],
    prompt: /^(?:\w+@)?cqlsh(?::(?<database>\w+))?>(?: |$)/,
    more: /^ +\.\.\.(?: |$)/,
    progress: sqlProgress,
    client: { database: "-k" },
  },
  {
    names: ["redis-cli", "valkey-cli", "keydb-cli"],
    prompt: /^(?<server>[\w.-]+):\d+(?:\[\d+\])?(?:\(TX\))?>(?: |$)/,
    progress: finished,
    client: { server: "-h" },
  },
  {
    names: ["mongosh", "mongo"],
    prompt: /^(?:.*\] |[\w-]+:(?=[A-Z]+>)[A-Z]+)?(?<database>[\w-]+)?>(?: |$)/,
    more: /^(?:\.\.\.|\|)(?: |$)/,
    isPromptCommon: true,
    progress: mayGoOn,
    client: { server: "--host" },
  },
  { names: ["python3", "python"], prompt: /^>>>(?: |$)/, more: /^\.\.\.(?: |$)/, progress: pythonProgress },
  {
    names: ["ipython"],
    prompt: /^In \[\d+\]:(?: |$)/,
    more: /^ +\.\.\.:(?: |$)/,
    progress: pythonProgress,
    shellEscape: "!",
  },
  { names: ["node"], prompt: /^>(?: |$)/, more: /^(?:\.{3,}|\|)(?: |$)/, isPromptCommon: true, progress: mayGoOn },
  {
    names: ["irb"],
    prompt: /^(?:irb\(.*?\):\d+(?::0)?|[\w-]+\((?:dev|test|prod|staging)\w*\)(?::\d+)?)>(?: |$)/,
    progress: finished,
    console: {
      environment: /^(?:Loading (\w+) environment \(Rails|[\w-]+\((dev|test|prod|staging)\w*\))/,
      inProduction: ["rails", "console", "--environment", "production"],
    },
  },
];
