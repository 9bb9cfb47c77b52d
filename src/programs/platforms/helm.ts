import { program } from "../../model/program.ts";
import { deploys, sharedRule, withDryRun } from "../../model/subcommand.ts";
import { queries, works } from "../everyday.ts";
import { inCluster, QUERY_OPTIONS } from "./kubeconfig.ts";

export const uninstallsRelease = sharedRule({
  id: "helm.uninstall",
  changes: "delete",
  reason: "Deletes a release and its resources.",
  matches: ["helm uninstall shop", "helm -n prod delete shop", "helmfile -e prod destroy"],
  ignores: ["helm repo remove old", "helm plugin uninstall diff", "helm uninstall shop --dry-run"],
});

export default program({
  names: ["helm", "helm3", "helmsman", "helmwave"],
  options: "n|namespace= kube-context= kubeconfig= kube-apiserver= f|values= set= version= timeout= description=",
  subcommands: [
    uninstallsRelease("helmsman --destroy", "helmwave down"),
    ...withDryRun("--dry-run", [
      uninstallsRelease("helm|helm3 uninstall|delete|del|un", "helm|helm3 secrets uninstall|delete"),
      {
        id: "helm.replace",
        reason: "Replaces a running release or discards its values.",
        changes: "deploy",
        commands: ["helm|helm3 rollback", "helm|helm3 upgrade --force|--force-replace|--reset-values"],
        matches: ["helm rollback shop 3", "helm upgrade shop ./chart --force"],
        ignores: ["helm upgrade --install shop ./chart", "helm diff rollback shop 3"],
      },
      deploys("helm|helm3 install|upgrade", "helm|helm3 secrets install|upgrade"),
    ]),
    { ...queries("helm list", QUERY_OPTIONS), printsNoSecrets: true },
    queries("helm get|status|history|version", QUERY_OPTIONS),
    works("helm lint"),
  ],
  reaches: inCluster,
});
