import type { Language } from "./action.ts";

/** A keyword, an assignment with spaces, a call or a model's method: none is how a shell command starts. */
const CODE =
  /^(?:(?:import|from|for|if|with|try|await|const|let|var|return|require|use)\b|[\w$.]+ ?= ?[^\s$]|[\w$.:\\]+[([]|[([]|[A-Z][\w:]*\.[a-z]|system ["'])/;
const SQL =
  /^(?:drop|truncate|delete|update|alter|match|with|begin|start|explain|do|use|select|insert|create|set|reset|shutdown|exec|execute)\b/i;
const SQL_SHELL_ESCAPE = /^(?:\\!|\.shell |\.system )/;
const REDIS =
  /^(?:flush(?:all|db)(?: +a?sync)?;?$|shutdown +(?:no)?save\b|debug +segfault$|cluster +reset(?: +hard| +soft)?$|function +flush$|(?:replicaof|slaveof) |ft\.dropindex |eval +["'].*redis\.)/i;

const NAME = String.raw`(?!(?:the|my|your|our|this|that|it|here|there|me|all|is|of|to|please)\b(?![._]))[\w."\x60[\]$#-]+`;
const NAMES = `(?:if exists )?${NAME}(?: ?, ?${NAME})*`;
/** The whole of a statement that is not in capitals and has no `;` yet must look right, or it may be prose. */
const EXACT_SQL = [
  `drop (?:table|database|schema|keyspace) ${NAMES}(?: cascade| purge)?$`,
  `truncate table ${NAMES}(?: restart identity)?(?: cascade)?$`,
  `delete from ${NAME}(?:$| where )`,
  `update ${NAME} set ${NAME} ?=`,
  `alter table ${NAME} drop `,
  String.raw`match ?\(`,
];

/** The language of a line that was typed to an unknown program, if it could do harm in one. */
export function languageOf(line: string): Language | undefined {
  if (REDIS.test(line) || line === "SHUTDOWN") return "redis";
  if (SQL_SHELL_ESCAPE.test(line) || (SQL.test(line) && isSql(line))) return "sql";
  // A heredoc's body is for the shell's reader to judge.
  if (!CODE.test(line) || (line.includes("<<") && line.includes("\n"))) return undefined;
  if (/^(?:\$\w+ ?= ?)?\\?[\w\\]+::\w+\(|^(?:shell_exec|passthru|unlink)\(/.test(line)) return "php";
  if (/\b(?:FileUtils|File|Dir|ActiveRecord|Kernel)[.:]|\.(?:delete|destroy|update)_all\b|^system /.test(line))
    return "ruby";
  if (!line.includes("(")) return undefined;
  const isJavaScript =
    /^(?:const|let|var) |\b(?:require\(|fs\.|child_process|cp\.|Deno\.|Bun\.|fetch\(|atob\(|Buffer\.)|Sync\(|=>/;
  return isJavaScript.test(line) ? "javascript" : "python";
}

function isSql(line: string): boolean {
  // The shell has these words too: `truncate -s 0 f;`, `shutdown now;`, `do ...;`, `set -e; ...`.
  if (/^(?:truncate [^;]*(?<= )-|shutdown[^;]|do [^$]|exec |set [-+]|select \w+ in |reset\b(?! master))/.test(line))
    return false;
  if (/^(?:\w+ ){0,3}(?:the|my|your|this|that|me) /i.test(line)) return false;
  if (/;\s*(?:--.*)?$|\\g$/i.test(line)) return true;
  // Whatever comes next belongs to the same clause, and a WHERE may follow it.
  if (/^update\b/i.test(line) && /(?:[,=(]|\bset)$/i.test(line)) return false;
  if (/^(?:DROP|TRUNCATE|DELETE FROM|UPDATE|ALTER|MATCH|WITH|BEGIN|USE)\b/.test(line)) return true;
  const spaced = line.replace(/\s+/g, " ");
  return (
    /^(?:drop|truncate|delete|update|alter|match)\b/i.test(line) &&
    new RegExp(`^(?:${EXACT_SQL.join("|")})`, "i").test(spaced)
  );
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
