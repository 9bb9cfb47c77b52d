import { isAmong } from "../../base/glob.ts";
import { program } from "../../model/program.ts";
import { changesNothing, deletes, deploys, overwrites, sharedRule, withDryRun } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { queries } from "../everyday.ts";
import { printsStore } from "../outputs.ts";
import { makesPublic } from "../shared-rules.ts";
import { hasOption } from "../subcommands/options.ts";
import { isOneOf } from "../subcommands/pattern.ts";
import { copiesFromContainer, inContainerBy } from "./elsewhere.ts";
import { inCluster, KUBECTL, KUBECTL_OPTIONS, QUERY_OPTIONS } from "./kubeconfig.ts";

const SHORT_LIVED = "po|pod|pods|job|jobs|job.batch|jobs.batch";

/** A pod's controller brings it back, and a job has to be deleted before it can be run again. */
function deletesNamedPodsOrJobs(call: Call): boolean {
  const kinds = call.operands.flatMap(({ text }) => /^([\w.]+)\//.exec(text)?.[1]?.toLowerCase() ?? []);
  return (
    isOneOf(`* delete ${SHORT_LIVED}|${SHORT_LIVED.replaceAll("|", "/*|")}/*`, call) &&
    kinds.every((kind) => isAmong(SHORT_LIVED, kind)) &&
    !hasOption(call, "--all|--all-namespaces|--force|--selector|--field-selector|--grace-period=0")
  );
}

const deletesResources = sharedRule({
  id: "kubernetes.delete",
  isRoutineInScripts: true,
  reason: "Deletes resources from the cluster.",
  when: (call) => !deletesNamedPodsOrJobs(call),
  matches: [
    "kubectl delete deployment web",
    "kubectl delete pods --all",
    "kubectl delete jobs --all",
    "kubectl delete -f app.yaml",
    "kubectl delete pods -l app=web",
    "kubectl delete pod/a deploy/b",
    "kubectl delete --raw /api/v1/namespaces/shop --dry-run=client",
  ],
  ignores: [
    "kubectl delete pod web-1",
    "kubectl delete job migrate",
    "kubectl delete job.batch/migrate",
    "kubectl config delete-context old",
    "kubectl auth can-i delete pods",
  ],
});

export default program({
  names: KUBECTL,
  options: `${KUBECTL_OPTIONS} raw=? cascade=? wait=? now ignore-not-found stdin tty -iRtw`,
  launches: inContainerBy("exec|rsh|debug"),
  effects: copiesFromContainer,
  ...printsStore("* config view --raw|--flatten !--output=jsonpath*", ".kube/config"),
  reaches: inCluster,
  isGateway: true,
  subcommands: [
    // A raw request is sent whatever `--dry-run` says.
    { ...deletesResources("* delete --raw"), changes: "delete" },
    deploys("* create|replace --raw"),
    ...withDryRun("--dry-run=client", [
      {
        id: "kubernetes.delete-namespace",
        reason: "Deletes a namespace and everything in it.",
        commands: `
          * delete ns|ns,*|*,ns|namespace*|*,namespace*|project|projects
          * delete ... ns/*|namespace/*|namespaces/*|project/*`,
        matches: ["kubectl delete namespace shop", "kubectl --context prod delete ns/shop"],
        ignores: ["kubectl get ns delete", "kubectl delete ns shop --dry-run=server", "kubectl -n delete get pods"],
      },
      {
        id: "kubernetes.delete-storage",
        reason: "Deletes persistent volumes and the data in them.",
        commands: "* delete pv|pvc|pv/*|pvc/*|pv,*|pvc,*|*,pvc|persistentvolume*|volumesnapshot*",
        matches: ["kubectl -n shop delete pvc data-0", "kubectl delete pv --all --dry-run=none"],
      },
      deletesResources("* delete", "* apply --prune|--force", "* replace --force"),
      makesPublic("* create clusterrolebinding|rolebinding --user=system:anonymous|--group=system:unauthenticated"),
      {
        id: "kubernetes.outage",
        changes: "stop",
        reason: "Takes workloads or nodes out of service.",
        commands: `
          * drain
          oc adm drain
          * taint ... *:noexecute
          * scale --replicas=0
          * patch --patch=*"replicas":0*`,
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
      deletes("* delete"),
      deploys(`
        * apply|replace
        * create --filename|--kustomize
        * set image
        * rollout undo
        * argo rollouts promote|undo|set`),
      overwrites("* patch|edit|set|scale", "* cp * *:*", "* label|annotate --overwrite"),
      changesNothing("* apply view-last-applied", "* cp * *:/tmp|*:/tmp/*", "* set|patch --local"),
    ]),
    // Plug-ins have no such option.
    deletesResources(`
      * cnpg destroy
      * rook-ceph destroy-cluster
      * hns|virt delete
      * minio|directpv|kudo ... delete|remove|uninstall
      oc adm prune --confirm`),
    { ...queries("* get", QUERY_OPTIONS), printsNoSecrets: ({ flags }) => !flags.has("output", "template", "raw") },
    queries("* describe|logs|top|explain|version", QUERY_OPTIONS),
    queries("* rollout status|history", QUERY_OPTIONS),
    { ...queries("* config current-context|get-contexts"), printsNoSecrets: true },
    { commands: "* config use-context", printsNoSecrets: true },
  ],
});
