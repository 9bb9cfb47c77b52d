import type { Probe } from "../probe.ts";
import { recordsOf } from "./output.ts";
import type { Repository } from "./repository.ts";

/** A repository's settings, the user's included, as `key\nvalue`. */
const settingsOf = (probe: Probe, { root }: Repository): string[] =>
  recordsOf(probe.git(root, ["config", "-z", "--list"]));

export const settingOf = (probe: Probe, repository: Repository, key: string): string | undefined =>
  settingsOf(probe, repository)
    .findLast((setting) => setting.startsWith(`${key}\n`))
    ?.slice(key.length + 1);

/** Options that switch off each filter which the settings define, as a filter is a program of the repository's choice. */
export function withoutFilters(probe: Probe, repository: Repository): string[] | undefined {
  const settings = settingsOf(probe, repository);
  const filters = [...new Set(settings.flatMap((setting) => /^filter\.([^\n]*)\./.exec(setting)?.[1] ?? []))];
  // An empty list means that git has failed, since our own options are always in it.
  if (settings.length === 0 || filters.some((name) => /[^ -~]|=/.test(name))) return undefined;
  return filters.flatMap((name) =>
    ["clean=", "process=", "required=false"].flatMap((off) => ["-c", `filter.${name}.${off}`]),
  );
}
