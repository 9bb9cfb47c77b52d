import type { Call } from "../../syntax/command.ts";

const TEST = /^(?:(?:RAILS|MIX|APP|NODE)_ENV=)?test(?:ing)?$/;

/** A test database is rebuilt on every run, and a dry run only prints. */
export function touchesRealData({ flags, operands, invocation }: Call): boolean {
  const settings = [
    ...[...invocation.assignments].map(([name, value]) => `${name}=${value.text}`),
    ...operands.map(({ text }) => text).filter((text) => text.includes("=")),
    ...flags.values("env").map(({ text }) => text),
  ];
  return (
    !settings.some((setting) => TEST.test(setting)) && !flags.has("h", "dry-run", "pretend", "dump-sql", "sql", "plan")
  );
}
