import { isAmong } from "../../base/glob.ts";
import { family, type Program, program } from "../../model/program.ts";
import type { Targeting } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { asCommand, type Launch } from "../../syntax/shell/launch.ts";
import { MAKES_PUBLIC } from "../hazards/kinds.ts";
import { hasOption } from "../subcommands/options.ts";
import { matchPatterns } from "../subcommands/pattern.ts";
import { table } from "../subcommands/table.ts";
import { target, throwaway } from "../targets/naming.ts";
import { inContainerBy } from "./elsewhere.ts";
import { clusterOf, DISTRIBUTIONS, KUBECTL, KUBECTL_OPTIONS } from "./kubeconfig.ts";

const PODS = "po|pod|pods";

/** Their controllers bring single pods back. */
function deletesNamedPods(call: Call): boolean {
  const kinds = call.operands.flatMap(({ text }) => /^([\w.]+)\//.exec(text)?.[1]?.toLowerCase() ?? []);
  return (
    matchPatterns(`* delete ${PODS}|po/*|pod/*|pods/*`, call) !== undefined &&
    kinds.every((kind) => isAmong(PODS, kind)) &&
    !hasOption(call, "--all|--all-namespaces|--force|--selector|--field-selector|--grace-period=0")
  );
}

const inCluster: Program["reaches"] = async (call, settings) => [await clusterOf(call, settings)];

const kubectl = program({
  names: KUBECTL,
  options: KUBECTL_OPTIONS,
  launches: inContainerBy("exec|rsh|debug"),
  changes: {
    delete: "* delete",
    stop: `
      * drain
      * scale --replicas=0`,
    deploy: `
      * apply|replace
      * set image
      * rollout undo
      * argo rollouts promote|undo|set`,
    overwrite: `
      * patch|edit|set|scale
      * label|annotate --overwrite`,
    except: `
      * apply view-last-applied
      * set|patch --local`,
    dryRun: "--dry-run",
  },
  reaches: inCluster,
  isGateway: true,
  rules: () =>
    table(
      {
        id: "kubernetes.delete-namespace",
        reason: "Deletes a namespace and everything in it.",
        commands: `
          * delete ns|ns,*|*,ns|namespace*|*,namespace*|project|projects => --dry-run=client
          * delete ... ns/*|namespace/*|namespaces/*|project/* => --dry-run=client`,
        matches: ["kubectl delete namespace shop", "kubectl --context prod delete ns/shop"],
        ignores: ["kubectl get ns delete", "kubectl delete ns shop --dry-run=server", "kubectl -n delete get pods"],
      },
      {
        id: "kubernetes.delete-storage",
        reason: "Deletes persistent volumes and the data in them.",
        commands: "* delete pv|pvc|pv/*|pvc/*|pv,*|pvc,*|*,pvc|persistentvolume*|volumesnapshot* => --dry-run=client",
        matches: ["kubectl -n shop delete pvc data-0", "kubectl delete pv --all --dry-run=none"],
      },
      {
        id: "kubernetes.delete",
        isRoutineInScripts: true,
        reason: "Deletes resources from the cluster.",
        commands: `
          * delete => --dry-run=client
          * apply --prune|--force => --dry-run=client
          * replace --force => --dry-run=client
          * cnpg destroy
          * rook-ceph destroy-cluster
          * hns|virt delete
          * minio|directpv|kudo ... delete|remove|uninstall
          oc adm prune --confirm`,
        when: (call) => !deletesNamedPods(call),
        matches: [
          "kubectl delete deployment web",
          "kubectl delete pods --all",
          "kubectl delete -f app.yaml",
          "kubectl delete pods -l app=web",
          "kubectl delete pod/a deploy/b",
        ],
        ignores: ["kubectl delete pod web-1", "kubectl config delete-context old", "kubectl auth can-i delete pods"],
      },
      {
        ...MAKES_PUBLIC,
        commands:
          "* create clusterrolebinding|rolebinding --user=system:anonymous|--group=system:unauthenticated => --dry-run=client",
      },
      {
        id: "kubernetes.outage",
        reason: "Takes workloads or nodes out of service.",
        commands: `
          * drain => --dry-run=client
          oc adm drain => --dry-run=client
          * taint ... *:noexecute => --dry-run=client
          * scale --replicas=0 => --dry-run=client
          * patch --patch=*"replicas":0* => --dry-run=client`,
        matches: [
          "kubectl drain node-1",
          "kubectl scale deploy web --replicas 0",
          "kubectl taint node a k=v:NoExecute",
        ],
        ignores: [
          "kubectl cordon node-1",
          "kubectl scale deploy web --replicas=10",
          "kubectl taint node a k:NoExecute-",
        ],
      },
    ),
});

const helmRules = () =>
  table(
    {
      id: "helm.uninstall",
      reason: "Deletes a release and its resources.",
      commands: `
        helm|helm3 uninstall|delete|del|un => --dry-run
        helm|helm3 secrets uninstall|delete => --dry-run
        helmfile destroy|delete
        helmsman --destroy
        helmwave down`,
      matches: ["helm uninstall shop", "helm -n prod delete shop", "helmfile -e prod destroy"],
      ignores: ["helm repo remove old", "helm plugin uninstall diff", "helm uninstall shop --dry-run"],
    },
    {
      id: "helm.replace",
      reason: "Replaces a running release or discards its values.",
      commands: `
        helm|helm3 rollback => --dry-run
        helm|helm3 upgrade --force|--force-replace|--reset-values => --dry-run`,
      matches: ["helm rollback shop 3", "helm upgrade shop ./chart --force"],
      ignores: ["helm upgrade --install shop ./chart", "helm diff rollback shop 3"],
    },
  );

const helm = program({
  names: ["helm", "helm3", "helmsman", "helmwave"],
  options: "n|namespace= kube-context= kubeconfig= kube-apiserver= f|values= set= version= timeout= description=",
  changes: {
    delete: "helm|helm3 uninstall|delete|del|un",
    deploy: `
      helm|helm3 install|upgrade|rollback
      helm|helm3 secrets install|upgrade`,
    dryRun: "--dry-run",
  },
  reaches: inCluster,
  rules: helmRules,
});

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
  const dashes = words.find(({ text }) => text === "--");
  const isOwn = dashes === words[1] || words.every(({ text }) => text !== "exec");
  return asCommand(words.filter((word) => word !== dashes || !isOwn));
}

const inLocalCluster: Program["reaches"] = ({ invocation }) => [throwaway(target("cluster", [invocation.program]))];

export const kubernetesTools = [
  kubectl,
  helm,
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
    options: "n|namespace= context= kubeconfig=",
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

export const clusterRules = family(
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
