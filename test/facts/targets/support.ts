import { guard } from "../../../src/guard/guard.ts";
import type { Line } from "../../../src/guard/types.ts";
import { type PolicyTexts, withPolicy } from "../../support/policy.ts";

type Told = Partial<Line>;

/** A sandbox with these files (`~/` is its home), and ways to judge a line in an agent's shell and at the terminal. */
export function machineWith(files: Record<string, string> = {}, variables = {}, policy: PolicyTexts = {}) {
  const box = withPolicy(policy);
  for (const [path, text] of Object.entries(files)) box.write(path.replace(/^~/, box.home), text);
  const judgeFor = (audience: "agent" | "terminal", env: typeof box.env) => (command: string, told?: Told) =>
    guard({ command, cwd: box.project, ...told }, { audience, host: "test", places: box.places, env, preview: true });
  return {
    ...box,
    inShell: judgeFor("agent", { ...box.env, ...variables }),
    atTerminal: judgeFor("terminal", box.env),
  };
}

/** One line a row. */
export const lines = (strings: TemplateStringsArray): string[] => (strings.raw[0] ?? "").trim().split(/\s*\n\s*/);

export const kubeconfig = (current: string): string => `apiVersion: v1
kind: Config
current-context: ${current}
clusters:
- name: kind-dev
  cluster: {server: "https://127.0.0.1:6443"}
- name: eu
  cluster: {server: "https://api.eu.example.com"}
- name: arn:aws:eks:eu-west-1:123456789012:cluster/shop-prod
  cluster: {server: "https://abc.eks.example.com"}
contexts:
- name: kind-dev
  context: {cluster: kind-dev, user: dev}
- name: kind-of-staging
  context: {cluster: eu, user: dev}
- name: staging
  context: {cluster: eu, user: dev, namespace: shop}
- name: prod-eu
  context: {cluster: eu, user: dev, namespace: payments}
- name: main
  context: {cluster: "arn:aws:eks:eu-west-1:123456789012:cluster/shop-prod", user: dev}
`;
