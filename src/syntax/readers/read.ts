import type { Action, Language } from "./action.ts";
import { languageOf } from "./bare-line.ts";
import { AWK } from "./languages/awk.ts";
import { JAVASCRIPT } from "./languages/javascript.ts";
import { LUA } from "./languages/lua.ts";
import { PERL } from "./languages/perl.ts";
import { PHP } from "./languages/php.ts";
import { PYTHON } from "./languages/python.ts";
import { R } from "./languages/r.ts";
import { RUBY } from "./languages/ruby.ts";
import { readRedis } from "./redis.ts";
import { readScript } from "./script/evaluate.ts";
import { readSql } from "./sql/read.ts";

const LANGUAGES = {
  python: PYTHON,
  javascript: JAVASCRIPT,
  mongo: JAVASCRIPT,
  ruby: RUBY,
  perl: PERL,
  php: PHP,
  lua: LUA,
  awk: AWK,
  r: R,
};

/** What the code would do. Its strings and comments are data, unless it hands them to something that runs them. */
export function readCode(language: Language, code: string, args: readonly string[] = []): Action[] {
  if (language === "sql") return readSql(code);
  return language === "redis" ? readRedis(code) : readScript(code, LANGUAGES[language], args);
}

/** What a line would do if the program that it is typed to is a database client or an interpreter. */
export function readBareLine(line: string): Action[] {
  const trimmed = line.trim();
  const language = languageOf(trimmed);
  return language ? readCode(language, trimmed) : [];
}
