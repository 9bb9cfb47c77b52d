import type { Family, Program } from "../../model/program.ts";
import { ansible } from "./ansible.ts";
import { appTools } from "./apps.ts";
import { aws } from "./aws.ts";
import { azureTools } from "./azure.ts";
import { otherCloudRules } from "./clouds.ts";
import { docker } from "./docker.ts";
import { forgeRules, forgeTools } from "./forges.ts";
import { googleCloudTools } from "./gcloud.ts";
import { helm } from "./helm.ts";
import { hostedDataRules, hostingRules } from "./hosting.ts";
import { apiRules, httpRules } from "./http.ts";
import { stackRules, stackTools } from "./infrastructure.ts";
import { kubectl } from "./kubectl.ts";
import { clusterRules, kubernetesTools } from "./kubernetes.ts";
import { machineTools, virtualMachineRules } from "./machines.ts";
import { pulumi } from "./pulumi.ts";
import { queueRules, searchRules } from "./queues.ts";
import { artifactRules, unpublishRules } from "./registries.ts";
import { hardwareRules, ipmitool, serverRules } from "./servers.ts";
import { serviceClients } from "./service-clients.ts";
import { businessRules, jenkinsRules, monitoringRules, pipelineRules } from "./services.ts";
import { backupRules, objectStorageRules, storageTools } from "./storage.ts";
import { terraform } from "./terraform.ts";
import { dnsRules, trafficRules } from "./traffic.ts";
import { vaultRules } from "./vaults.ts";
import { mercurial, versionControlRules } from "./version-control.ts";

export const PLATFORM_PROGRAMS: readonly Program[] = [
  docker,
  kubectl,
  helm,
  ...kubernetesTools,
  terraform,
  pulumi,
  ansible,
  ...stackTools,
  aws,
  ...googleCloudTools,
  ...azureTools,
  ...appTools,
  ...forgeTools,
  ...machineTools,
  ...storageTools,
  ...serviceClients,
  mercurial,
  ipmitool,
];

export const PLATFORM_FAMILIES: readonly Family[] = [
  clusterRules,
  stackRules,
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
