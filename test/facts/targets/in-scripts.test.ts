import { expect, test } from "vitest";
import { kubeconfig, machineWith } from "./support.ts";

// The scripts are data: they are only ever read.

const PRODUCTION = { "~/.kube/config": kubeconfig("prod-eu") };
const LOCAL = { "~/.kube/config": kubeconfig("kind-dev") };
const PRODUCTION_URL = { DATABASE_URL: "postgres://prod-db/shop" };
const scripts = (given: Record<string, string>) => ({ "package.json": JSON.stringify({ scripts: given }) });
const BY_ARGUMENT =
  'case "$1" in\n  eu) ssh prod1 systemctl stop web ;;\n  dev) ssh dev1 systemctl stop web ;;\nesac\n';

test.each<[string, RegExp, Record<string, string>, Record<string, string>?]>([
  [
    "sh ship.sh",
    /^On prod-eu: deploys.* ship.sh runs: kubectl apply/,
    { ...PRODUCTION, "ship.sh": "kubectl apply -f k8s/\n" },
  ],
  [
    "make clean",
    /^On prod-eu\/payments: deletes deploy web/,
    { ...PRODUCTION, Makefile: "clean:\n\tkubectl delete deploy web\n" },
  ],
  [
    "make ship CTX=prod-us",
    /^On prod-us: deploys/,
    { Makefile: "CTX ?= dev\nship:\n\tkubectl --context $(CTX) apply -f k8s/\n" },
  ],
  [
    "sh ship.sh",
    /^On prod: stops/,
    { "ship.sh": "export AWS_PROFILE=prod\naws ec2 stop-instances --instance-ids i-1\n" },
  ],
  ["sh ship.sh eu", /^On prod1: stops web/, { "ship.sh": BY_ARGUMENT }],
  ["npm run sync", /^On prod-db\/shop: changes the schema/, scripts({ sync: "prisma db push" }), PRODUCTION_URL],
  ["npm run check", /^On prod-db\/shop: runs tests/, scripts({ check: "jest" }), PRODUCTION_URL],
  ["just ship", /^On prod1: stops/, { justfile: "ship:\n  ssh prod1 sudo systemctl stop web\n" }],
])("production asks inside %s: %s", async (line, message, files, variables) => {
  const decision = await machineWith(files, variables).inShell(line);
  expect([decision.verdict, decision.message]).toEqual(["ask", expect.stringMatching(message)]);
});

test.each<[string, Record<string, string>, Record<string, string>?]>([
  ["sh down.sh", { ...LOCAL, "down.sh": "kubectl delete ns shop\n" }],
  ["make reset", { Makefile: "reset:\n\tdropdb shop_test\n\tcreatedb shop_test\n" }],
  ["sh look.sh", { ...PRODUCTION, "look.sh": "kubectl get pods\nkubectl rollout restart deploy/web\n" }],
  ["sh ship.sh", { ...PRODUCTION, "ship.sh": "kubectl config use-context staging\nkubectl apply -f k8s/\n" }],
  ["sh ship.sh dev", { "ship.sh": BY_ARGUMENT }],
  ["npm test", scripts({ test: "DATABASE_URL=postgres://localhost/shop_test jest" }), PRODUCTION_URL],
])("it passes: %s with %j", async (line, files, variables) => {
  expect((await machineWith(files, variables).inShell(line)).verdict).toBe("allow");
});
