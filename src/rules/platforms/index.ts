import type { RuleGroup } from "../rule.ts";
import { awsRules, azureRules, googleCloudRules, otherCloudRules } from "./clouds.ts";
import { dockerRules } from "./containers.ts";
import { stackRules, terraformRules } from "./infrastructure.ts";
import { clusterRules, helmRules, kubectlRules } from "./kubernetes.ts";

export const PLATFORM_GROUPS: readonly RuleGroup[] = [
  dockerRules,
  kubectlRules,
  helmRules,
  clusterRules,
  terraformRules,
  stackRules,
  awsRules,
  googleCloudRules,
  azureRules,
  otherCloudRules,
];
