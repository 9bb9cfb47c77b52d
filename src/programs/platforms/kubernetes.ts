import { table } from "./table.ts";

export const kubectlRules = table(
  "kubectl oc k kubecolor microk8s.kubectl",
  "n|namespace= f|filename= k|kustomize= l|selector= o|output= s|server= kubeconfig= cluster= user= as= grace-period= v=",
  () => [
    {
      id: "kubernetes.delete-namespace",
      reason: "Deletes a namespace and everything in it.",
      commands: "* delete ns|ns/*|namespace*|project|projects|project/* => --dry-run=client",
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
        * replace --force
        * cnpg destroy
        * rook-ceph destroy-cluster
        * hns|virt delete
        * minio|directpv|kudo ... delete|remove|uninstall
        oc adm prune --confirm`,
      // Their controllers bring single pods back.
      except:
        "* delete po|pod|pods|po/*|pod/*|pods/* !--all|-A|--all-namespaces|--force|-l|--field-selector|--grace-period=0",
      matches: ["kubectl delete deployment web", "kubectl delete pods --all", "kubectl delete -f app.yaml"],
      ignores: ["kubectl delete pod web-1", "kubectl config delete-context old", "kubectl auth can-i delete pods"],
    },
    {
      id: "kubernetes.outage",
      reason: "Takes workloads or nodes out of service.",
      commands: `
        * drain => --dry-run=client
        oc adm drain => --dry-run=client
        * taint ... *:noexecute => --dry-run=client
        * scale --replicas=0 => --dry-run=client
        * patch --patch=*"replicas":0*|-p=*"replicas":0* => --dry-run=client`,
      matches: ["kubectl drain node-1", "kubectl scale deploy web --replicas 0", "kubectl taint node a k=v:NoExecute"],
      ignores: ["kubectl cordon node-1", "kubectl scale deploy web --replicas=10", "kubectl taint node a k:NoExecute-"],
    },
  ],
);

export const helmRules = table(
  "helm helm3 helmfile helmsman helmwave",
  "n|namespace= kube-context= f|values= e|environment=",
  () => [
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
      * rollback => --dry-run
      * upgrade --force|--force-replace|--reset-values => --dry-run`,
      matches: ["helm rollback shop 3", "helm upgrade shop ./chart --force"],
      ignores: ["helm upgrade --install shop ./chart", "helm diff rollback shop 3"],
    },
  ],
);

export const clusterRules = table(
  `kubeadm kops eksctl k3d kind minikube microk8s k3s k0s k0sctl rke rke2 talosctl clusterctl vcluster rosa rancher
  tanzu openshift-install crc ocm k3s-uninstall.sh k3s-agent-uninstall.sh rke2-uninstall.sh argocd argo flux fluxctl
  istioctl linkerd cilium calicoctl kn kapp kpt skaffold tilt devspace garden okteto tk timoni virtctl kubeless
  faas-cli dapr kumactl karmadactl operator-sdk odo acorn nomad levant waypoint dcos juju bosh kubefirst kubeone kk
  sealos kbcli vela kargo werf kluctl glooctl subctl longhornctl akuity omnictl ctlptl kwokctl ko kubecfg zarf
  consul-k8s`,
  "n|namespace= kubeconfig=",
  () => [
    {
      id: "kubernetes.delete-cluster",
      reason: "Deletes a cluster or a part of it, with its data.",
      commands: `
        kubeadm|microk8s|k0s|k0sctl|talosctl reset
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
        * <delete>
        k3s|k0s|microk8s|rancher kubectl delete|drain
        flux|istioctl|cilium|dapr|tanzu|consul-k8s uninstall
        argocd app sync --prune|--force|--replace => --dry-run
        tilt down
        okteto down --volumes|-v
        microk8s helm|helm3 uninstall|delete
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
        linkerd prune
        zarf tools`,
      matches: ["argocd app delete shop", "flux uninstall", "nomad job stop -purge web", "k3s kubectl delete ns a"],
      ignores: ["argocd app get delete", "flux get all", "nomad job status web", "argocd context old --delete"],
    },
  ],
);
