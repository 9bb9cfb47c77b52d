const OPENING =
  /^(?:(?:drop|truncate|delete|update|alter|match|with|begin|start|commit|rollback|explain|do|use|select|insert|create|copy|set|reset|purge|shutdown|exec|execute)\b|\/\* |-- |if (?:exists|object_id))/i;
/** The shell has these words too: `truncate -s 0 f;`, `shutdown now;`, `do ...;`, `set -e; ...`. */
const SHELL =
  /^(?:truncate [^;]*(?<= )-|shutdown[^;]|do [^$]|exec |set [-+]|select \w+ in |reset\b(?! master| binary))/;
const PROSE = /^(?:\w+ ){0,3}(?:the|my|your|this|that|me) /i;
const TERMINATED = /;[ \t]{0,80}(?:$|--|#)|\\g$/i;
/** Whatever comes next belongs to the same clause, and a WHERE may follow it. */
const OPEN_UPDATE = /^update\b.*(?:[,=(]|\bset)$/is;
const CAPITALS = /^(?:DROP|TRUNCATE|DELETE FROM|UPDATE|ALTER|MATCH|WITH|BEGIN|USE|CREATE|PURGE)\b/;

const NAME = '(?!(?:our|it|here|there|all|is|of|to|please)\\b(?![._]))[\\w."`[\\]$#\\uE000-\\uF8FF-]+';
const NAMES = `(?:if exists )?${NAME}(?: ?, ?${NAME})*`;
const SHAPES = [
  `drop (?:table|database|schema|keyspace|user|role|view) ${NAMES}(?: cascade| purge)?$`,
  `truncate (?:table ${NAMES}|${NAMES}(?= [rc]))(?: restart identity)?(?: cascade)?$`,
  `delete from ${NAME}(?:$| where )`,
  `update ${NAME} set ${NAME} ?=`,
  `alter table ${NAME} drop `,
  "match ?\\(",
];

/** Whether text that could be anything is SQL. In small letters and with no `;`, its whole shape must be right. */
export function isSql(text: string): boolean {
  if (!OPENING.test(text) || SHELL.test(text) || PROSE.test(text)) return false;
  if (TERMINATED.test(text)) return true;
  if (OPEN_UPDATE.test(text)) return false;
  if (CAPITALS.test(text)) return true;
  const isSentence = /^[A-Z][a-z]+ [a-z]/.test(text);
  return !isSentence && new RegExp(`(?:^|; ?)(?:${SHAPES.join("|")})`, "i").test(text.replace(/\s+/g, " "));
}
