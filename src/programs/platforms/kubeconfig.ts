import { isAmong } from "../../base/glob.ts";
import { at, listAt, textAt } from "../../base/parsed.ts";
import { basename } from "../../base/paths.ts";
import type { Target, Targeting, ToolSettings } from "../../model/target.ts";
import { type Call, command } from "../../syntax/command.ts";
import { hostOf } from "../targets/addresses.ts";
import {
  byOperand,
  byOption,
  type Switch,
  startedBy,
  switchedTo,
  target,
  throwaway,
  UNKNOWN_CHOICE,
} from "../targets/naming.ts";

export const KUBECTL = ["kubectl", "oc", "k", "kubecolor", "microk8s.kubectl"];
export const KUBECTL_OPTIONS = `n|namespace= context= kubeconfig= cluster= s|server= user= as= as-group= token= v=
  request-timeout= f|filename= k|kustomize= l|selector= field-selector= o|output= c|container= image= p|patch=
  grace-period= timeout= replicas= A|all-namespaces`;

/** These bring a kubectl and a kubeconfig of their own. */
export const DISTRIBUTIONS = ["k3s", "k0s", "microk8s", "rancher"];

/** The names that tools for local clusters give their contexts. */
const LOCAL_CLUSTERS = "kind-*|k3d-*|minikube|docker-desktop|docker-for-desktop|rancher-desktop|orbstack|colima";
const PRIVATE_HOST = /^(?:localhost$|\[::1?\]$|0\.0\.0\.0$|127\.|10\.|172\.|192\.168\.)|\.(?:internal|local)$/;

const kubectl = () => command(KUBECTL, KUBECTL_OPTIONS);

const made =
  (prefix: string, usualName: string): Switch[1] =>
  ({ flags, operands }, { spell }) =>
    prefix + (spell(flags.value("name") ?? operands[0]) ?? usualName);

const contextSwitches = (): Switch[] => [
  [kubectl().sub("config use-context|use"), byOperand],
  [kubectl().sub("ctx"), byOperand],
  [command("kubectx|kctx", "d|delete="), (call, settings) => byOperand(call, settings)?.replace(/^-$/, UNKNOWN_CHOICE)],
  [command("aws", "name= profile= region=").sub("eks update-kubeconfig"), byOption("name")],
  [command("az", "n|name= g|resource-group=").sub("aks get-credentials"), byOption("name")],
  [command("gcloud", "project= region= z|zone= location=").sub("container clusters get-credentials"), byOperand],
  [command("doctl").sub("kubernetes|k8s cluster kubeconfig save"), byOperand],
  [command("tsh").sub("kube login"), byOperand],
  [command("oc").sub("login"), () => UNKNOWN_CHOICE],
  [command("kind", "n|name= config= image= wait=").sub("create cluster"), made("kind-", "kind")],
  [command("k3d", "a|agents= s|servers= p|port= c|config=").sub("cluster create"), made("k3d-", "k3s-default")],
  [command("minikube").sub("start"), () => "minikube"],
];

const namespaceSwitches = (): Switch[] => [
  [kubectl().sub("config set-context"), byOption("namespace")],
  [kubectl().sub("ns|project"), byOperand],
  [command("kubens|kns"), byOperand],
];

/** Of several files, the first to define something wins. */
async function readKubeconfig(paths: readonly string[], chosen: string | undefined, settings: ToolSettings) {
  const files = await Promise.all(paths.map((path) => settings.parsed(path, "yaml")));
  const entry = (kind: string, name: string | undefined) =>
    at(
      files.flatMap((file) => listAt(file, `${kind}s`)).find((each) => name && textAt(each, "name") === name),
      kind,
    );
  const context = chosen ?? files.map((file) => textAt(file, "current-context")).find(Boolean);
  const cluster = textAt(entry("context", context), "cluster");
  const namespace = textAt(entry("context", context), "namespace");
  return { context, cluster, namespace, server: textAt(entry("cluster", cluster), "server") };
}

/** The cluster and namespace that a client of Kubernetes works in. */
export async function clusterOf({ flags, invocation }: Call, settings: ToolSettings): Promise<Target | undefined> {
  const { spell, variable } = settings;
  if (startedBy(invocation, ["minikube"])) return throwaway(target("cluster", ["minikube"]));
  if (invocation.program === "microk8s.kubectl" || startedBy(invocation, DISTRIBUTIONS)) return undefined;

  const isHelm = invocation.program.startsWith("helm");
  const given = (options: string[], forHelm: string) =>
    spell(flags.values(...options).at(-1)) ?? (isHelm ? variable(forHelm) : undefined);
  const paths = (spell(flags.value("kubeconfig")) ?? variable("KUBECONFIG"))?.split(":");
  const named = given(["context", "kube-context"], "HELM_KUBECONTEXT");
  const chosen = named ?? switchedTo(settings, contextSwitches());
  const config = await readKubeconfig(paths ?? [`${settings.home}/.kube/config`], chosen, settings);

  const override = hostOf(given(["server", "kube-apiserver"], "HELM_KUBEAPISERVER")) ?? spell(flags.value("cluster"));
  // An ARN ends in the cluster's name.
  const context = override ?? (config.context && basename(config.context));
  const server = override ? undefined : hostOf(config.server);
  const others = override
    ? []
    : [config.context, config.cluster, server, paths?.length === 1 ? basename(paths[0] ?? "") : ""];
  const isLocal =
    isAmong(LOCAL_CLUSTERS, override ?? config.cluster ?? context ?? "") && (!server || PRIVATE_HOST.test(server));
  // No namespace of a local cluster is production, whatever its name.
  if (isLocal) return throwaway(target("cluster", [context], others));

  const namespace = given(["namespace"], "HELM_NAMESPACE");
  const usual = namespace ? undefined : (!named && switchedTo(settings, namespaceSwitches())) || config.namespace;
  // A manifest may name a namespace of its own.
  const isUsualSure = !flags.has("filename", "kustomize", "all-namespaces");
  return target("cluster", [context, namespace ?? (isUsualSure ? usual : undefined)], [...others, usual]);
}

export const inCluster: Targeting["reaches"] = async (call, settings) => [await clusterOf(call, settings)];

/** The options with which a cluster is only asked. */
export const QUERY_OPTIONS =
  "n|namespace= context= A|all-namespaces l|selector= o|output= w|watch f|follow c|container= tail= since= p|previous";
