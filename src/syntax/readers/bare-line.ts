import type { Language } from "./action.ts";
import { isSql } from "./sql/recognise.ts";

/** A keyword, an assignment with spaces, a call or a model's method: none is how a shell command starts. */
const CODE =
  /^(?:(?:import|from|for|while|if|with|try|await|const|let|var|return|require|use)\b|[\w$.]+ ?= ?[^\s$]|[\w$.:\\]+[([]|[([]|[A-Z][\w:]*\.[a-z]|system ["'])/;
const SQL_SHELL_ESCAPE = /^(?:\\!|\.shell |\.system |system \w)/;
const REDIS =
  /^(?:flush(?:_?all|db)(?: +a?sync)?;?$|shutdown +(?:no)?save\b|debug +segfault$|cluster +reset(?: +hard| +soft)?$|function +flush$|(?:replicaof|slaveof) |ft\.dropindex |eval +["'].*redis\.)/i;

const PHP = /^(?:\$\w+ ?= ?)?\\?[\w\\]+::\w+\(|^(?:shell_exec|passthru|unlink)\(/;
const RUBY = /\b(?:FileUtils|File|Dir|ActiveRecord|Kernel)[.:]|\.(?:delete|destroy|update)_all\b|\.new\.|^system /;
const JAVASCRIPT =
  /^(?:(?:const|let|var) |exec\(["'`](?!import |from ))|\b(?:require\(|fs\.|child_process|cp\.|Deno\.|Bun\.|fetch\(|atob\(|Buffer\.)|Sync\(|=>|^await (?:.*`|(?:db|tx)\.(?:delete|update))/;

/** The language of a line that was typed to an unknown program, if it could do harm in one. */
export function languageOf(line: string): Language | undefined {
  if (REDIS.test(line) || line === "SHUTDOWN") return "redis";
  if (SQL_SHELL_ESCAPE.test(line) || isSql(line)) return "sql";
  // A heredoc's body is for the shell's reader to judge.
  if (!CODE.test(line) || (line.includes("<<") && line.includes("\n"))) return undefined;
  if (PHP.test(line)) return "php";
  if (RUBY.test(line) && !/^\w+=|^(?:for|if) .*; *(?:do|then) /.test(line)) return "ruby";
  if (JAVASCRIPT.test(line)) return "javascript";
  return line.includes("(") ? "python" : undefined;
}

const STATEMENT = [
  /^(?:select\s.*\bfrom\s|select\s.*;$|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|with\s+\w+\s+as\s*\()/i,
  /^(?:create|drop|alter|truncate|show|describe|explain|grant|revoke|use|begin|commit|rollback|vacuum|pragma)(?:\s.*)?;$/i,
  /^(?:import\s+[\w.{*]|from\s+[\w.]+\s+import\s|(?:const|let|var)\s+[\w${[]|(?:def|class|for|while|if|elif|with)\s.*[:{]$)/,
  /^(?:await\s+|[a-z_]\w*\s=\s)?(?:[a-z_$][\w$]*(?:\.[\w$]+)+|print|len|help|dir|type|require|open|exec|eval|exit|quit)\(.*\);?$/i,
  /^(?:GET|SET|DEL|KEYS|SCAN|TTL|TYPE|EXPIRE|INFO|CONFIG|HGET|HSET|HGETALL|LRANGE|LPUSH|RPUSH|SADD|SMEMBERS|ZADD|ZRANGE) \S/,
];

/** Whether the line is recognisably SQL, Redis or code, and so not a password. */
export function isStatement(line: string): boolean {
  const trimmed = line.trim();
  return REDIS.test(trimmed) || STATEMENT.some((shape) => shape.test(trimmed));
}
