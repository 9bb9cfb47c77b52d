import { program } from "../../model/program.ts";
import type { Reached, ToolSettings } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { hostOf } from "../targets/addresses.ts";
import { hint, target, variableAmong } from "../targets/naming.ts";

/** Where a client is told something: in its options, or else in these variables. */
type Setting = readonly [options: readonly string[], ...variables: string[]];

const atServer =
  (address: Setting, namespace: Setting = [[]]) =>
  ({ flags }: Call, settings: ToolSettings): Reached => {
    const read = ([options, ...variables]: Setting) =>
      settings.spell(flags.values(...options).at(-1)) ?? variableAmong(settings, variables);
    // Any one of a cluster's servers names it.
    return [target("cluster", [hostOf(read(address)?.split(",")[0]), read(namespace)])];
  };

const SINGLE_DASH = { singleDash: true };

/** Clients that are given one server's address. Their rules are in the families that they belong to. */
export default [
  program({
    names: ["nomad"],
    options: "address= namespace=",
    style: SINGLE_DASH,
    changes: {
      delete: "* <delete>",
      stop: "* stop\n* job stop\n* node drain --enable",
      deploy: "* run !--output\n* job run|revert|promote !--output",
      overwrite: "* job scale\n* var put",
    },
    reaches: atServer([["address"], "NOMAD_ADDR"], [["namespace"], "NOMAD_NAMESPACE"]),
  }),
  program({
    names: ["vault", "bao"],
    options: "address= ns|namespace= mount=",
    style: SINGLE_DASH,
    changes: {
      delete: "* <delete>",
      // A plain `write` also logs in, signs and encrypts.
      overwrite: "* kv put|patch|rollback\n* policy write",
      except: "* --output-curl-string|--output-policy",
    },
    reaches: atServer([["address"], "BAO_ADDR", "VAULT_ADDR"], [["namespace"], "VAULT_NAMESPACE"]),
  }),
  program({
    names: ["consul"],
    options: "http-addr= datacenter=",
    style: SINGLE_DASH,
    changes: { delete: "* <delete>", overwrite: "* kv put|import\n* config write" },
    reaches: atServer([["http-addr"], "CONSUL_HTTP_ADDR"], [["datacenter"]]),
  }),
  program({
    names: ["etcdctl"],
    options: "endpoints=",
    changes: { delete: "* del", overwrite: "* put" },
    reaches: atServer([["endpoints"], "ETCDCTL_ENDPOINTS"]),
  }),
  program({
    names: ["kafka-topics", "kafka-topics.sh", "kafka-configs", "kafka-configs.sh"],
    options: "bootstrap-server=",
    changes: { delete: "* --delete", overwrite: "* --alter" },
    reaches: atServer([["bootstrap-server"]]),
  }),
  program({
    names: ["argocd"],
    options: "server=",
    changes: {
      delete: "* app|appset delete",
      deploy: "* app sync => --dry-run\n* app rollback",
      overwrite: "* app set|unset|patch",
    },
    // One server deploys to many clusters, so an app's own name may say more.
    reaches: (call, settings) => [
      ...atServer([["server"], "ARGOCD_SERVER"])(call, settings),
      hint(target("app", [], call.operands.slice(2).map(settings.spell))),
    ],
  }),
];
