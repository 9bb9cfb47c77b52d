import { followLinks } from "../../base/os/links.ts";
import type { Environment, Places } from "../../base/os/places.ts";
import { expandHome, isAtOrInside } from "../../base/paths.ts";
import { loadPolicy } from "../../policy/load.ts";
import { isCovered } from "../../policy/merge.ts";
import type { Policy } from "../../policy/policy.ts";
import type { McpSettings } from "../../policy/schema/mcp.ts";

const DEFAULT_DENY = [
  ...["sudo", "sudoedit", "su", "doas", "pkexec", "run0"],
  ...["shutdown", "reboot", "halt", "poweroff", "dd if=/dev/zero"],
];
const DEFAULT_TIMEOUT = 120;
/** A desktop program may start the server in one of these, where nobody means a model to work. */
const TOO_WIDE = ["/", "/home", "/Users"];

/** How the server was started. */
export interface ShellSetup {
  readonly places: Places;
  readonly env: Environment;
  readonly cwd: string;
  /** From the command line. They go over the policy's table, unless the policy is locked. */
  readonly flags: McpSettings;
}

export interface Setup {
  readonly execute: boolean;
  readonly testMode: boolean;
  readonly root: string;
  /** Nobody chose `root`, and it would keep nothing out. */
  readonly lacksSandbox: boolean;
  /** Seconds. */
  readonly timeout: number;
  readonly passEnv: readonly string[];
  /** `policy`, tightened by the server's lists and sandbox root. */
  tighten(policy: Policy): Policy;
  readonly policy: Policy;
}

/** What both lists allow. An absent list allows everything. */
function intersect(a: readonly string[] | undefined, b: readonly string[] | undefined) {
  if (!a || !b) return a ?? b;
  return [...new Set([...a.filter((entry) => isCovered(entry, b)), ...b.filter((entry) => isCovered(entry, a))])];
}

/** Read for each call, so that switching execution off takes effect at once. */
export async function loadSetup({ places, cwd, flags }: ShellSetup): Promise<Setup> {
  const base = await loadPolicy(places, "");
  const settings = { ...base.mcp, ...(base.locked && base.mcp ? {} : flags) };
  const wanted = followLinks(expandHome(settings.sandbox ?? cwd, places.home));
  const outer = base.sandbox && followLinks(base.sandbox);
  const root = outer && !isAtOrInside(wanted, outer) ? outer : wanted;
  const tighten = (policy: Policy): Policy => ({
    ...policy,
    deny: [...new Set([...(settings.deny ?? DEFAULT_DENY), ...policy.deny])],
    allowOnly: intersect(settings.allow_only, policy.allowOnly),
    sandbox: root,
    // Elsewhere a person or a host still stands between a line and its running. Here nothing does.
    observe: false,
  });
  return {
    execute: settings.execute ?? false,
    testMode: Boolean(settings.test_mode || flags.test_mode),
    root,
    lacksSandbox: !settings.sandbox && !outer && TOO_WIDE.includes(root),
    timeout: settings.timeout ?? DEFAULT_TIMEOUT,
    passEnv: settings.pass_env ?? [],
    tighten,
    policy: tighten(base),
  };
}
