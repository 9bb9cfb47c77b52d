import type { Word } from "../../syntax/shell/word.ts";

/** Files and folders that tools make again. */
const CACHE =
  /^(?:__pycache__|\*?\.(?:py[co]|py\[[co]{2}\]|egg-info|tsbuildinfo|o|class)|\.(?:pytest|mypy|ruff)_cache|\.(?:terraform|terragrunt-cache|ipynb_checkpoints|turbo|DS_Store)|node_modules|\._\*|Thumbs\.db)$/;
const ACTION = / ?-(?:delete|exec|ok|print)/;

const namesCache = (tests: string) =>
  [...tests.matchAll(/(?:^| )-(?:i?name (\S+)|path \*\/([^\s/]+)(?:\/\*)?(?!\S))/g)].some(([, name, folder]) =>
    CACHE.test(name ?? folder ?? ""),
  );

const isEmptyFolder = (tests: string) => /(?:^| )-type d(?: |$)/.test(tests) && /(?:^| )-empty(?: |$)/.test(tests);

/** Whether each alternative of find's expression first picks out caches or empty folders. */
export function findsOnlyCaches(args: readonly Word[]): boolean {
  const whole = args.map(({ text }) => text).join(" ");
  if (/(?:!|-not) \(| -printf | , /.test(whole)) return false;
  // What a negated test names is just what is not found.
  const expression = whole.replace(/(?:!|-not) -\w+/g, "-except");
  // With no action at all, find prints what it prunes too.
  const hidesPruned = ACTION.test(expression);
  return expression.split(/ -or? /).every((alternative, at, all) => {
    const [tests = "", action] = alternative.split(ACTION);
    const isSkipped = hidesPruned && tests.endsWith("-prune") && action === undefined && at < all.length - 1;
    return isSkipped || namesCache(tests) || isEmptyFolder(tests);
  });
}

/** The same for a regular expression, as fd and grep take. `.o` alone would match nearly anything. */
export const matchesOnlyCaches = (expression: string): boolean =>
  expression.split("|").every((choice) => {
    const name = choice.replace(/[()^$\\/]/g, "");
    return name.length > 3 && CACHE.test(name);
  });
