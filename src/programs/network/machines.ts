import { matchesName } from "../../base/glob.ts";
import type { Program } from "../../model/program.ts";
import { changesNothing, overwrites } from "../../model/subcommand.ts";
import type { Target, ToolSettings } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { hostOf } from "../targets/addresses.ts";
import { ifChanging, target } from "../targets/naming.ts";

/** The `HostName` that an ssh_config gives a host. The first to apply wins, and `Match` blocks are passed over. */
function realName(alias: string, config: string): string | undefined {
  let applies = true;
  for (const line of config.split("\n")) {
    const plain = line.trim().toLowerCase().replaceAll('"', "");
    const [keyword = "", ...values] = plain.split(/[\s=]+/);
    const fitting = values.filter((pattern) => matchesName(pattern.replace(/^!/, ""), alias.toLowerCase()));
    if (keyword === "host") applies = fitting.length > 0 && !fitting.some((pattern) => pattern.startsWith("!"));
    else if (keyword === "match") applies = false;
    else if (keyword === "hostname" && applies) return values[0]?.replaceAll("%h", () => alias);
  }
  return undefined;
}

/** An ssh_config with the files of its `Include` lines in their place. Theirs are not followed. */
function withIncluded(config: string, { home, text, filesMatching }: ToolSettings): string {
  const placed = (path: string) => (/^[~/]/.test(path) ? path : `${home}/.ssh/${path}`);
  const included = (patterns: string) =>
    patterns
      .replaceAll('"', "")
      .split(/\s+/)
      .flatMap((pattern) => filesMatching(placed(pattern)))
      .map((path) => text(path))
      .join("\n");
  // A block that an included file opens ends with that file, and such lines mostly stand above all blocks.
  return config.replace(/^include[ \t=]+(.*\S)/gim, (_, patterns: string) => `${included(patterns)}\nHost *`);
}

export function machineAt(
  destination: string | undefined,
  settings: ToolSettings,
  config?: string,
): Target | undefined {
  const host = hostOf(destination);
  if (!host) return undefined;
  const settingsOfSsh = settings.text(config ?? `${settings.home}/.ssh/config`) ?? "";
  return target("machine", [host], [realName(host, withIncluded(settingsOfSsh, settings))]);
}

/** The `host:path` that a copy goes to. */
function remoteDestination({ operands }: Call): { host: string; path: string } | undefined {
  const [, host, path = ""] =
    /^([^/:]+):(?!\/\/)(.*)/s.exec(operands.length > 1 ? (operands.at(-1)?.text ?? "") : "") ?? [];
  return host ? { host, path } : undefined;
}

/** A file that is dropped into a home or temp folder replaces nothing that is being served. */
export const DROP_FOLDER = /^(?:$|(?:~|\.|\/home\/[^/]+|\/root)(?:\/[^/]*)?$|(?:\/var)?\/tmp(?:\/|$))/;

/** For a program whose last operand may be `host:path`. */
export const COPIES_TO_MACHINE: Partial<Program> = {
  subcommands: [
    overwrites((call) => !DROP_FOLDER.test(remoteDestination(call)?.path ?? "")),
    changesNothing("rsync --dry-run|--list-only"),
  ],
  reaches: (call, settings) => [machineAt(remoteDestination(call)?.host, settings)],
  reachesIf: ifChanging,
};
