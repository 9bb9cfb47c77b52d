import { family, type Program, program } from "../../model/program.ts";
import type { Targeting } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { asCommand, type Launch } from "../../syntax/shell/launch.ts";
import { table } from "../subcommands/table.ts";
import { target, throwaway } from "../targets/naming.ts";
import { helmRules } from "./helm.ts";
import { clusterOf, DISTRIBUTIONS, inCluster } from "./kubeconfig.ts";

/** Their own files may name another context than the current one. */
const deployer = (...environmentOptions: string[]): Targeting => ({
  changes: {
    delete: "* destroy|delete|down|purge",
    deploy: "* apply|sync|run|deploy|dev|up",
    except: "skaffold delete --dry-run",
  },
  async reaches(call, settings) {
    const { flags } = call;
    const environment = settings.spell(flags.values(...environmentOptions).at(-1));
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

/** A minikube profile is a context of its own name, and is judged as it is under `kubectl --context NAME`. */
const inLocalCluster: Program["reaches"] = ({ invocation, flags }, { spell }) => {
  const name = spell(flags.value("profile")) ?? invocation.program;
  return [throwaway(target("cluster", [name]), name === invocation.program)];
};

/** Tools that make clusters, or deploy to them. */
const kubernetesTools = [
  program({
    names: ["helmfile"],
    options: "e|environment= n|namespace= kube-context= f|file= l|selector=",
    ...deployer("environment"),
    rules: helmRules,
  }),
  program({
    names: ["skaffold", "tilt", "devspace"],
    options: "p|profile= n|namespace= context= kube-context= kubeconfig= f=",
    ...deployer("profile"),
  }),
  program({
    names: ["flux", "istioctl", "kapp", "cilium", "linkerd", "velero"],
    options: "n|namespace= context|kubeconfig-context= kubeconfig=",
    changes: {
      delete: `
        flux|istioctl uninstall => --dry-run
        kapp delete => --diff-run
        flux|cilium delete|uninstall`,
      deploy: `
        istioctl|cilium install|upgrade => --dry-run
        flux install|bootstrap !--export
        kapp deploy => --diff-run`,
      stop: "flux suspend",
      overwrite: "velero restore create",
    },
    reaches: inCluster,
  }),
  program({ names: ["kind", "k3d"], reaches: inLocalCluster }),
  program({ names: ["minikube"], options: "p|profile=", launches: bundledClient, reaches: inLocalCluster }),
  program({ names: DISTRIBUTIONS, launches: bundledClient }),
];

const clusterRules = family(
  `kubeadm kops eksctl k3d kind minikube microk8s k3s k0s k0sctl rke rke2 talosctl clusterctl vcluster rosa rancher
  tanzu openshift-install crc ocm k3s-uninstall.sh k3s-agent-uninstall.sh rke2-uninstall.sh argocd argo flux fluxctl
  istioctl linkerd cilium calicoctl kn kapp kpt skaffold tilt devspace garden okteto tk timoni virtctl kubeless
  faas-cli dapr kumactl karmadactl operator-sdk odo acorn nomad levant waypoint dcos juju bosh kubefirst kubeone kk
  sealos kbcli vela kargo werf kluctl glooctl subctl longhornctl akuity omnictl ctlptl kwokctl ko kubecfg zarf
  consul-k8s`,
  () =>
    table(
      {
        id: "kubernetes.delete-cluster",
        reason: "Deletes a cluster or a part of it, with its data.",
        commands: `
          kubeadm reset => --dry-run
          microk8s|k0s|k0sctl|talosctl reset
          kops delete --yes|-y
          eksctl|k3d|kind|minikube|rke|talosctl|clusterctl|vcluster|rosa|openshift-install|crc|ocm <delete>
          *-uninstall.sh
          k3s|rke2 server --cluster-reset
          talosctl etcd leave
          microk8s disable *:destroy-storage
          juju kill-controller`,
        except: "minikube image|addons",
        matches: ["eksctl delete cluster --name prod", "kubeadm reset -f", "kind delete cluster"],
        ignores: ["kops delete cluster prod", "minikube stop", "minikube image rm shop", "kind create cluster"],
      },
      {
        id: "kubernetes.delete-deployed",
        reason: "Deletes what is deployed on the cluster.",
        commands: `
          skaffold|kpt|timoni|kluctl|juju|argo <delete> => --dry-run
          kapp delete => --diff-run
          * <delete>
          flux|istioctl uninstall => --dry-run
          cilium|dapr|tanzu|consul-k8s uninstall
          argocd app sync --prune|--force|--replace => --dry-run
          tilt down
          okteto down --volumes|-v
          werf dismiss
          kubeone|sealos reset
          nomad stop
          nomad job stop
          nomad job scale ... 0
          nomad server force-leave
          nomad operator snapshot restore
          nomad node drain --enable
          nomad system gc`,
        except: `
          kops|minikube
          * kubectl|helm|helm3
          linkerd prune
          zarf tools`,
        matches: ["argocd app delete shop", "flux uninstall", "nomad job stop -purge web"],
        ignores: ["argocd app get delete", "flux get all", "nomad job status web", "argocd context old --delete"],
      },
    ),
);

export default [clusterRules, ...kubernetesTools];
