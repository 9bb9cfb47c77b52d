import type { Family, Program } from "../../model/program.ts";
import { awsRules, azureRules, googleCloudRules, otherCloudRules } from "./clouds.ts";
import { containerTools } from "./container-launches.ts";
import { dockerRules } from "./containers.ts";
import { forgeRules } from "./forges.ts";
import { hostedDataRules, hostingRules } from "./hosting.ts";
import { apiRules, httpRules } from "./http.ts";
import { stackRules, terraformRules } from "./infrastructure.ts";
import { clusterRules, helmRules, kubectlRules } from "./kubernetes.ts";
import { virtualMachineRules } from "./machines.ts";
import { queueRules, searchRules } from "./queues.ts";
import { artifactRules, unpublishRules } from "./registries.ts";
import { remoteTools } from "./remote-launches.ts";
import { hardwareRules, serverRules } from "./servers.ts";
import { businessRules, jenkinsRules, monitoringRules, pipelineRules } from "./services.ts";
import { backupRules, objectStorageRules } from "./storage.ts";
import { dnsRules, trafficRules } from "./traffic.ts";
import { vaultRules } from "./vaults.ts";
import { versionControlRules } from "./version-control.ts";

export const PLATFORM_PROGRAMS: readonly Program[] = [...containerTools, ...remoteTools];

export const PLATFORM_FAMILIES: readonly Family[] = [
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
  objectStorageRules,
  backupRules,
  forgeRules,
  versionControlRules,
  hostingRules,
  hostedDataRules,
  virtualMachineRules,
  unpublishRules,
  artifactRules,
  vaultRules,
  queueRules,
  searchRules,
  dnsRules,
  trafficRules,
  pipelineRules,
  jenkinsRules,
  monitoringRules,
  businessRules,
  hardwareRules,
  serverRules,
  httpRules,
  apiRules,
];
