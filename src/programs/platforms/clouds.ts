import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { sharedRule } from "../../model/subcommand.ts";
import { invalidatesCredentials } from "../shared-rules.ts";

export const deletesCloudResources = sharedRule({
  id: "cloud.delete",
  reason: "Deletes cloud resources and the data in them.",
  matches: ["doctl compute droplet delete web", "hcloud server delete web", "aliyun ecs DeleteInstance --InstanceId 1"],
  ignores: ["hcloud context delete old", "doctl compute droplet list", "openstack server show delete"],
});

export default [
  program({
    names: words(`hcloud vultr-cli vultr scw civo exo upctl oci ibmcloud bx aliyun tccli yc ovhai ovhcloud ionosctl
      stackit metal openstack nova cinder neutron glance heat manila cmk cloudmonkey maas triton gscloud nebius
      crusoe runpodctl vastai sky m365 gam pac ucloud jdc bce ncloud sacloud usacloud cherryctl lsh pnapctl
      gcore-cli cloudscale octavia designate magnum trove barbican slcli mgc ray anyscale dstack pcluster
      earthengine`),
    subcommands: [
      deletesCloudResources(`
        aliyun <delete> => --dryrun
        oci <delete> => --generate-full-command-json-input
        * <delete>
        hcloud|openstack server rebuild
        vultr* instance|bare-metal reinstall|restore
        exo compute instance reset
        nova rebuild
        openstack volume backup restore --force
        ibmcloud|bx ... *-delete|*-rm
        ibmcloud|bx ks|oc worker reload|replace
        sky|ray down
        except * ... remove-label|remove-tag
        except ray job|submit|rsync*`),
    ],
  }),
  program({
    names: ["doctl"],
    subcommands: [
      deletesCloudResources(`
        * <delete>
        * * * d *
        * apps|app|a d *
        * registry garbage-collection|gc start
        * compute droplet-action rebuild|restore
        except * ... remove-label|remove-tag|kubeconfig
        except * auth`),
      invalidatesCredentials("* databases|database|db|d user|u reset|rs"),
    ],
  }),
  program({
    names: ["linode-cli", "linode", "lin"],
    subcommands: [
      deletesCloudResources(`
        * <delete>
        * server|linodes rebuild
        * linodes backup-restore|backups-cancel
        * obj rb
        except * ... remove-label|remove-tag`),
      invalidatesCredentials("* databases *-creds-reset"),
    ],
  }),
];
