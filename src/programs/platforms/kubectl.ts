import { isAmong } from "../../base/glob.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { MAKES_PUBLIC } from "../hazards/kinds.ts";
import { printsStore } from "../outputs.ts";
import { hasOption } from "../subcommands/options.ts";
import { matchPatterns } from "../subcommands/pattern.ts";
import { table } from "../subcommands/table.ts";
import { copiesFromContainer, inContainerBy } from "./elsewhere.ts";
import { inCluster, KUBECTL, KUBECTL_OPTIONS } from "./kubeconfig.ts";

const SHORT_LIVED = "po|pod|pods|job|jobs|job.batch|jobs.batch";

/** A pod's controller brings it back, and a job has to be deleted before it can be run again. */
function deletesNamedPodsOrJobs(call: Call): boolean {
  const kinds = call.operands.flatMap(({ text }) => /^([\w.]+)\//.exec(text)?.[1]?.toLowerCase() ?? []);
  return (
    matchPatterns(`* delete ${SHORT_LIVED}|${SHORT_LIVED.replaceAll("|", "/*|")}/*`, call) !== undefined &&
    kinds.every((kind) => isAmong(SHORT_LIVED, kind)) &&
    !hasOption(call, "--all|--all-namespaces|--force|--selector|--field-selector|--grace-period=0")
  );
}

export default [
  program({
    names: KUBECTL,
    options: KUBECTL_OPTIONS,
    launches: inContainerBy("exec|rsh|debug"),
    effects: copiesFromContainer,
    ...printsStore("* config view --raw|--flatten !--output=jsonpath*", ".kube/config"),
    changes: {
      delete: "* delete",
      stop: `
      * drain
      * scale --replicas=0`,
      deploy: `
      * apply|replace
      * create --filename|--kustomize
      * set image
      * rollout undo
      * argo rollouts promote|undo|set`,
      overwrite: `
      * patch|edit|set|scale
      * cp * *:*
      * label|annotate --overwrite`,
      except: `
      * apply view-last-applied
      * cp * *:/tmp|*:/tmp/*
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
          when: (call) => !deletesNamedPodsOrJobs(call),
          matches: [
            "kubectl delete deployment web",
            "kubectl delete pods --all",
            "kubectl delete jobs --all",
            "kubectl delete -f app.yaml",
            "kubectl delete pods -l app=web",
            "kubectl delete pod/a deploy/b",
          ],
          ignores: [
            "kubectl delete pod web-1",
            "kubectl delete job migrate",
            "kubectl delete job.batch/migrate",
            "kubectl config delete-context old",
            "kubectl auth can-i delete pods",
          ],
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
  }),
];
