import { describe, expect, it } from "vitest";
import { rulesOnForm } from "../../src/engine/catalogue.ts";
import { describedCall } from "../../src/programs/look-up.ts";
import type { Flag } from "../../src/syntax/options.ts";
import type { Invocation } from "../../src/syntax/shell/invocation.ts";
import type { Word } from "../../src/syntax/shell/word.ts";
import { judgeLine, verdictOf } from "../support/judge-line.ts";

// Every example of every rule keeps its verdict when the flagged command is written in another way.

/** Values that are also subcommands somewhere. */
const VALUES = ["dev", "test", "info", "list", "build", "help", "run", "config"];

type Rewrite = (invocation: Invocation) => readonly (readonly [Word | undefined, string])[];

const listedFlags = (invocation: Invocation): Flag[] =>
  describedCall(invocation)?.call.flags.all.filter(({ isListed }) => isListed) ?? [];

/** The options that its description lists with a value, and that no rule of its own reads. */
function valuedOptions(invocation: Invocation): string[] {
  const entries = describedCall(invocation)?.program.options?.split(/\s+/) ?? [];
  return entries.flatMap(
    (entry) => /(?:^|\|)(profile|context|namespace|region|host|config|log-level)(?:\|.*)?=$/.exec(entry)?.[1] ?? [],
  );
}

const hasSubcommands = (rule: object) => "commands" in rule;

const PROPERTIES: Record<string, (rule: object) => Rewrite> = {
  "a harmless option":
    () =>
    ({ name, program }) =>
      // tar reads a first word without a dash as options.
      program === "tar" ? [] : [[name, `${name?.source} --no-color`]],
  "any value of a known option": () => (invocation) =>
    valuedOptions(invocation).flatMap((option) =>
      VALUES.map((value) => [invocation.name, `${invocation.name?.source} --${option} ${value}`] as const),
    ),
  "any value of an unknown option":
    (rule) =>
    ({ name, args }) =>
      hasSubcommands(rule) && args.length > 0
        ? VALUES.map((value) => [name, `${name?.source} --some-setting ${value}`] as const)
        : [],
  "an option's other names": () => (invocation) =>
    listedFlags(invocation)
      .filter(({ word, spelling }) => word.text.replace(/^--?/, "") === spelling)
      .flatMap(({ word, names }) => names.map((name) => [word, name.length > 1 ? `--${name}` : `-${name}`] as const)),
  "its path":
    () =>
    ({ name, program, parent }) =>
      !parent && name?.text === program ? [[name, `/usr/bin/${program}`]] : [],
};

/** Names for one and the same program. */
const SYNONYMS = [
  ["kubectl", "k", "kubecolor", "oc", "kubectl.exe", "microk8s kubectl", "k3s kubectl", "minikube kubectl --"],
  ["docker", "podman", "nerdctl", "docker.exe"],
  ["terraform", "tofu", "terragrunt", "terraform.exe"],
  ["helm", "helm3", "microk8s helm3"],
  ["aws", "aws2", "aws.exe", "python3 -m awscli"],
  ["gcloud", "gcloud.cmd"],
  ["fly", "flyctl"],
  ["serverless", "sls", "npx serverless", "pnpm sls"],
  ["mysqladmin", "mariadb-admin"],
  ["iptables", "ip6tables", "iptables-nft"],
  ["apt", "apt-get"],
  ["cargo", "cargo +nightly"],
  ["drush", "vendor/bin/drush", "ddev drush"],
  ["wp", "wp @shop", "wp.phar"],
  ["vault", "bao"],
];

PROPERTIES["another name of the program"] =
  () =>
  ({ name, program }) =>
    SYNONYMS.find(([usual]) => usual === program)?.map((other) => [name, other] as const) ?? [];

describe.each(Object.entries(PROPERTIES))("%s", (_, rewriteFor) => {
  it("keeps the verdict", () => {
    const changed: string[] = [];
    let tried = 0;
    for (const rule of rulesOnForm()) {
      for (const line of rule.matches) {
        const { findings, verdict } = judgeLine(line);
        const { invocation, effect } = findings.find((finding) => finding.rule === rule.id) ?? {};
        // A rule on an effect is about a path or a statement, and not about how its program is called.
        for (const [word, text] of invocation?.span && !effect ? rewriteFor(rule)(invocation) : []) {
          if (!word?.span) continue;
          const other = line.slice(0, word.span.start) + text + line.slice(word.span.end);
          if (verdictOf(other) !== verdict) changed.push(other);
          tried++;
        }
      }
    }
    expect(changed).toEqual([]);
    expect(tried).toBeGreaterThan(50);
  });
});
