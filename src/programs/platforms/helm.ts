import { program } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";
import { inCluster } from "./kubeconfig.ts";

export const helmRules = () =>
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

export default [
  program({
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
  }),
];
