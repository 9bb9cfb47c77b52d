import { words } from "../../base/names.ts";
import { type Program, program } from "../../model/program.ts";
import { deletes, deploys, overwrites, type Subcommand, sharedRule, stops } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { asCommand, type Launch } from "../../syntax/shell/launch.ts";
import { invalidatesCredentials } from "../shared-rules.ts";
import { target, throwaway } from "../targets/naming.ts";
import { uninstallsRelease } from "./helm.ts";
import { clusterOf, DISTRIBUTIONS, inCluster } from "./kubeconfig.ts";
import { deletesBackups } from "./storage.ts";

/** Their own files may name another context than the current one. */
const deployer = (environmentOption: string, rule: Subcommand): Partial<Program> => ({
  subcommands: [rule, deletes("* destroy|delete|down|purge"), deploys("* apply|sync|run|deploy|dev|up")],
  async reaches(call, settings) {
    const { flags } = call;
    const environment = settings.spell(flags.value(environmentOption));
    return [
      settings.isGuessing || flags.has("context", "kube-context") ? await clusterOf(call, settings) : undefined,
      target("environment", [environment ?? settings.variable("HELMFILE_ENVIRONMENT")]),
    ];
  },
});

/** `k3s kubectl ...` */
function bundledClient({ invocation: { args }, operands: [client] }: Call): Launch[] {
  if (!client || !["kubectl", "helm", "helm3"].includes(client.text)) return [];
  const words = args.slice(args.indexOf(client));
  // A `--` in front of the client's arguments is the distribution's own. That of `exec` belongs to the client.
  const dashes = words.find(({ text }) => text === "--");
  const isOwn = dashes === words[1] || words.every(({ text }) => text !== "exec");
  return asCommand(words.filter((word) => word !== dashes || !isOwn));
}

const IN_CLUSTER = { options: "n|namespace= context|kubeconfig-context= kubeconfig=", reaches: inCluster };

/** A minikube profile is a context of its own name, and is judged as it is under `kubectl --context NAME`. */
const inLocalCluster: Program["reaches"] = ({ invocation, flags }, { spell }) => {
  const name = spell(flags.value("profile")) ?? invocation.program;
  return [throwaway(target("cluster", [name]), name === invocation.program)];
};

export const deletesCluster = sharedRule({
  id: "kubernetes.delete-cluster",
  reason: "Deletes a cluster or a part of it, with its data.",
  matches: ["eksctl delete cluster --name prod", "kubeadm reset -f", "kind delete cluster"],
  ignores: ["kops delete cluster prod", "minikube stop", "minikube image rm shop", "kind create cluster"],
});

export const deletesDeployed = sharedRule({
  id: "kubernetes.delete-deployed",
  changes: "delete",
  reason: "Deletes what is deployed on the cluster.",
  matches: ["argocd app delete shop", "flux uninstall", "nomad job stop -purge web"],
  ignores: ["argocd app get delete", "flux get all", "nomad job status web", "argocd context old --delete"],
});

export default [
  // Tools that make clusters, or deploy to them.
  program({
    names: ["helmfile"],
    options: "e|environment= n|namespace= kube-context= f|file= l|selector=",
    ...deployer("environment", uninstallsRelease("* destroy|delete")),
  }),
  program({
    names: ["skaffold", "tilt", "devspace"],
    options: "p|profile= n|namespace= context= kube-context= kubeconfig= f=",
    ...deployer("profile", deletesDeployed("skaffold <delete> => --dry-run", "* <delete>", "tilt down")),
  }),
  program({
    names: ["flux", "istioctl", "kapp", "cilium", "linkerd"],
    ...IN_CLUSTER,
    subcommands: [
      deletesDeployed(`
        kapp delete => --diff-run
        * <delete>
        flux|istioctl uninstall => --dry-run
        cilium uninstall
        except linkerd prune`),
      deploys(`
        istioctl|cilium install|upgrade => --dry-run
        flux install|bootstrap !--export
        kapp deploy => --diff-run`),
      stops("flux suspend"),
    ],
  }),
  program({
    names: ["velero"],
    ...IN_CLUSTER,
    subcommands: [deletesBackups("* uninstall", "* <delete>"), overwrites("* restore create")],
  }),
  program({ names: ["kind", "k3d"], reaches: inLocalCluster, subcommands: [deletesCluster("* <delete>")] }),
  program({
    names: ["minikube"],
    options: "p|profile=",
    launches: bundledClient,
    reaches: inLocalCluster,
    subcommands: [deletesCluster("* <delete>", "except * image|addons")],
  }),
  program({
    names: DISTRIBUTIONS,
    launches: bundledClient,
    subcommands: [
      deletesCluster("microk8s|k0s reset", "k3s server --cluster-reset", "microk8s disable *:destroy-storage"),
      deletesDeployed("* <delete>", "except * kubectl|helm|helm3"),
      invalidatesCredentials("k3s token|certificate rotate|rotate-ca"),
    ],
  }),
  program({
    names: words(`kubeadm kops k0sctl rke rke2 talosctl clusterctl vcluster rosa tanzu openshift-install crc ocm
      k3s-uninstall.sh k3s-agent-uninstall.sh rke2-uninstall.sh argo fluxctl calicoctl kn kpt garden okteto tk
      timoni virtctl kubeless faas-cli dapr kumactl karmadactl operator-sdk odo acorn levant waypoint dcos juju bosh
      kubefirst kubeone kk sealos kbcli vela kargo werf kluctl glooctl subctl longhornctl akuity omnictl ctlptl
      kwokctl ko kubecfg zarf consul-k8s`),
    subcommands: [
      deletesCluster(`
        kubeadm reset => --dry-run
        k0sctl|talosctl reset
        kops delete --yes|-y
        rke|talosctl|clusterctl|vcluster|rosa|openshift-install|crc|ocm <delete>
        *-uninstall.sh
        rke2 server --cluster-reset
        talosctl etcd leave
        juju kill-controller`),
      deletesDeployed(`
        kpt|timoni|kluctl|juju|argo <delete> => --dry-run
        * <delete>
        dapr|tanzu|consul-k8s uninstall
        okteto down --volumes|-v
        werf dismiss
        kubeone|sealos reset
        except kops
        except zarf tools`),
    ],
  }),
];
