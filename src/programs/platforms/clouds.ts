import { family } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";

export default [
  family(
    `doctl hcloud linode-cli linode lin vultr-cli vultr scw civo exo upctl oci ibmcloud bx aliyun tccli yc ovhai
  ovhcloud ionosctl stackit metal openstack nova cinder neutron glance heat manila cmk cloudmonkey govc maas triton
  gscloud nebius crusoe runpodctl vastai sky m365 gam pac ucloud jdc bce ncloud sacloud usacloud cherryctl lsh
  pnapctl gcore-cli cloudscale octavia designate magnum trove barbican slcli mgc ray anyscale dstack pcluster
  earthengine`,
    () =>
      table({
        id: "cloud.delete",
        reason: "Deletes cloud resources and the data in them.",
        commands: `
        aliyun <delete> => --dryrun
        oci <delete> => --generate-full-command-json-input
        * <delete>
        doctl * * d *
        doctl apps|app|a d *
        doctl registry garbage-collection|gc start
        doctl compute droplet-action rebuild|restore
        hcloud|openstack|linode-cli server|linodes rebuild
        linode*|lin linodes backup-restore|backups-cancel
        linode*|lin obj rb
        vultr* instance|bare-metal reinstall|restore
        exo compute instance reset
        nova rebuild
        openstack volume backup restore --force
        ibmcloud|bx ... *-delete|*-rm
        ibmcloud|bx ks|oc worker reload|replace
        sky|ray down`,
        except: `
        * ... remove-label|remove-tag
        doctl ... kubeconfig
        doctl auth
        ray job|submit|rsync*`,
        matches: [
          "doctl compute droplet delete web",
          "hcloud server delete web",
          "aliyun ecs DeleteInstance --InstanceId 1",
        ],
        ignores: ["hcloud context delete old", "doctl compute droplet list", "openstack server show delete"],
      }),
  ),
];
