import { existsSync } from "node:fs";
import type { Environment } from "../../base/os/places.ts";
import { isProgram } from "../../base/os/programs.ts";
import { expandHome } from "../../base/paths.ts";
import { hasRules } from "../../programs/look-up.ts";
import type { Span } from "../../syntax/shell/word.ts";
import { isKnownWord, isMadeOfWords, isPlainWord, isSpelledLikeWord } from "./words.ts";

/** Where a text was typed. The files and programs that are there are no passwords, however odd their names. */
export interface Whereabouts {
  readonly cwd: string;
  readonly env: Environment;
}

/** A run of letters and digits, with some of the text on each side. */
interface RunInText {
  readonly before: string;
  readonly text: string;
  readonly after: string;
}

/** The letter of an escape such as `\n` is no part of the word behind it. */
const RUN = /(?<=\\)[nt]|[\p{L}\p{M}\p{N}]+/gu;
const REACH = 200;

/** Part of a path, a host, an option, a variable or code. What stands before an `@` may be a password. */
const standsAsName = ({ before, after }: RunInText) =>
  !after.startsWith("@") &&
  (/(?:[/._$@-]|\$\{|(?:class|def|import) )$/.test(before) || /^(?:[/._-]\w|[(=])/.test(after));

/** `DeleteObject`, `dropDatabase`, `ValueError` */
const isCodeName = ({ text }: RunInText) =>
  /^(?:create|delete|describe|disable|drop|list|purge|remove|update).|.(?:Error|Exception|Warning)$/i.test(text);

const isOptionCluster = ({ before, text }: RunInText) =>
  /(?:^|\s)-$/.test(before) && /^[a-oq-zA-OQ-Z][a-zA-Z]{0,3}[a-zA-Z\d]$/.test(text);

const couldNameProgram = (word: string) =>
  /^[a-z]{1,5}(?:ctl|cli)?$/.test(word) ||
  (/^[a-z]+$/.test(word) && (isMadeOfWords(word) || (word.length < 10 && isSpelledLikeWord(word, 3))));

/** The first word of a command that has arguments. */
const standsAsProgram = ({ before, text, after }: RunInText) =>
  /(?:^|[;&|] |\bsudo |\$\()$/.test(before) &&
  /^(?:-[a-z-]+)? [^\s|&;<>]/.test(after) &&
  (couldNameProgram(text) || hasRules(text));

const isCommit = ({ before, text, after }: RunInText) =>
  !/^[/_-]/.test(after) &&
  /^[a-f\d]{7,40}$/.test(text) &&
  /\bgit (?:reset|checkout|switch|restore|revert|cherry-pick|rebase|merge|branch|show|diff|log)\b[^\n;&|]*(?: |\.\.)$/.test(
    before,
  );

/** One of the commits or stashes that our own message lists. With its id, the log is a way back to it. */
const isListedCommit = ({ before, text }: RunInText) =>
  /^[a-f\d]{7,12}$/.test(text) && /^(?:Drops|Deletes) [^:]*\b(?:commit|stash)[^:]*(?::.*)?[:,] $/.test(before);

/** A branch or tag of the repository that the line is typed in. Those that git has packed are not looked for. */
const isRef = (name: string, cwd: string) =>
  ["heads", "tags", "remotes"].some((kind) => existsSync(`${cwd}/.git/refs/${kind}/${name}`));

const isProcessId = ({ before, text }: RunInText) => /^\d{1,7}$/.test(text) && /\bkill [\w -]*$/.test(before);

function isThere({ before, text, after }: RunInText, { cwd, env }: Whereabouts): boolean {
  const name = `${/[^\s'"=<>;&|(:]*$/.exec(before)?.[0]}${text}${/^[^\s'"<>;&|):/]*/.exec(after)?.[0]}`;
  const path = expandHome(name, env.HOME);
  if (path.startsWith("/")) return existsSync(path);
  return (
    (cwd !== "" && (existsSync(`${cwd}/${path}`) || isRef(path, cwd))) || (!path.includes("/") && isProgram(path, env))
  );
}

const isExplained = (run: RunInText, where: Whereabouts | undefined) =>
  ((standsAsName(run) || isCodeName(run)) && isMadeOfWords(run.text)) ||
  isOptionCluster(run) ||
  standsAsProgram(run) ||
  isCommit(run) ||
  isListedCommit(run) ||
  isProcessId(run) ||
  (where !== undefined && isThere(run, where));

/** The signs that passwords and tokens have between their letters and digits. */
const JOINS_PARTS = /^[-+/_!#$%^*&~?]{1,3}$/;

const isScrap = (run: string) => /^(?:.|\d+)$/.test(run) || (run.length <= 3 && !isKnownWord(run));

/** The stretches of a text that could be a password: all that is not shown to be something else. */
export function findUnexplained(text: string, where?: Whereabouts): Span[] {
  const runs = [...text.matchAll(RUN)].map(({ 0: word, index: start }) => {
    const end = start + word.length;
    if (isPlainWord(word)) return { start, end, word, isSecret: false };
    const around = { before: text.slice(Math.max(start - REACH, 0), start), after: text.slice(end, end + REACH) };
    return { start, end, word, isSecret: !isExplained({ ...around, text: word }, where) };
  });
  // A few letters or a number are harmless alone, but next to a secret they are more of it: `Xk3v9-7q!a`.
  for (const order of [runs, runs.toReversed()]) {
    order.forEach((run, at) => {
      const neighbour = order[at - 1];
      if (!neighbour?.isSecret || !isScrap(run.word)) return;
      const between = text.slice(Math.min(run.end, neighbour.end), Math.max(run.start, neighbour.start));
      if (!JOINS_PARTS.test(between)) return;
      run.isSecret = true;
      if (run.start < neighbour.start) run.end = neighbour.start;
      else run.start = neighbour.end;
    });
  }
  return runs.filter(({ isSecret }) => isSecret);
}
