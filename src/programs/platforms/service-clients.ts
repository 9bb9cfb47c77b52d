import { program } from "../../model/program.ts";
import { deploys, overwrites } from "../../model/subcommand.ts";
import type { Reached, ToolSettings } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { hostOf } from "../targets/addresses.ts";
import { hint, target, variableAmong } from "../targets/naming.ts";
import { deletesDeployed } from "./kubernetes.ts";

/** Where a client is told something: in its options, or else in these variables. */
type Setting = readonly [options: readonly string[], ...variables: string[]];

export const atServer =
  (address: Setting, namespace: Setting = [[]]) =>
  ({ flags }: Call, settings: ToolSettings): Reached => {
    const read = ([options, ...variables]: Setting) =>
      settings.spell(flags.values(...options).at(-1)) ?? variableAmong(settings, variables);
    // Any one of a cluster's servers names it.
    return [target("cluster", [hostOf(read(address)?.split(",")[0]), read(namespace)])];
  };

/** Clients that are given one server's address. */
export default [
  program({
    names: ["nomad"],
    options: "address= namespace=",
    style: { singleDash: true },
    subcommands: [
      deletesDeployed("* <delete>"),
      { ...deletesDeployed("* stop", "* job stop", "* node drain --enable", "* job scale ... 0"), changes: "stop" },
      deletesDeployed("* server force-leave", "* operator snapshot restore", "* system gc"),
      deploys("* run !--output", "* job run|revert|promote !--output"),
      overwrites("* job scale", "* var put"),
    ],
    reaches: atServer([["address"], "NOMAD_ADDR"], [["namespace"], "NOMAD_NAMESPACE"]),
  }),
  program({
    names: ["argocd"],
    options: "server=",
    subcommands: [
      deletesDeployed("* <delete>"),
      { ...deletesDeployed("* app sync --prune|--force|--replace => --dry-run"), changes: "deploy" },
      deploys("* app sync => --dry-run", "* app rollback"),
      overwrites("* app set|unset|patch"),
    ],
    // One server deploys to many clusters, so an app's own name may say more.
    reaches: (call, settings) => [
      ...atServer([["server"], "ARGOCD_SERVER"])(call, settings),
      hint(target("app", [], call.operands.slice(2).map(settings.spell))),
    ],
  }),
];
