import { family, program } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";

const hardwareRules = family(
  "ipmitool racadm storcli storcli64 perccli perccli64 megacli MegaCli MegaCli64 ssacli drbdadm",
  () =>
    table(
      {
        id: "server.power",
        reason: "Cuts a server's power, with no clean shutdown.",
        commands: `
          ipmitool ... power off|cycle|reset
          racadm serveraction powerdown|powercycle|hardreset`,
        matches: ["ipmitool -H bmc chassis power off", "racadm serveraction powercycle"],
        ignores: ["ipmitool -H bmc chassis power status"],
      },
      {
        id: "server.storage",
        reason: "Deletes a disk array or one copy of its data.",
        commands: `
          storcli*|perccli*|ssacli ... del|delete|erase
          megacli|MegaCli* --CfgLdDel|--CfgClr
          drbdadm create-md|wipe-md|invalidate|invalidate-remote`,
        matches: ["storcli /c0/v0 del", "megacli -CfgLdDel -L0 -a0", "drbdadm wipe-md r0"],
        ignores: ["storcli /c0 show", "drbdadm status"],
      },
    ),
);

const serverRules = family(
  `pcs crm sacctmgr gitlab-ctl gitlab-backup gitlab-rake occ bench wp etcdctl nodetool cockroach neo4j-admin
  mosquitto_ctrl thanos dscl sysadminctl scontrol`,
  () =>
    table({
      id: "server.delete",
      reason: "Deletes or replaces a server's data, users or members.",
      commands: `
        pcs|crm|sacctmgr|scontrol|mosquitto_ctrl <delete>
        gitlab-ctl cleanse|uninstall
        gitlab-backup restore
        gitlab-rake gitlab:backup:restore|gitlab:setup
        occ user:delete|group:delete|trashbin:cleanup|versions:cleanup
        bench drop-site|reinstall
        wp user|site delete
        wp post|comment delete --force
        etcdctl member|user|role|lease remove|delete|revoke
        etcdctl auth disable
        nodetool clearsnapshot|truncatehints
        cockroach node decommission|drain
        neo4j-admin ... load|restore|import --overwrite-destination|--force
        thanos tools bucket cleanup|retention
        dscl --delete
        sysadminctl --deleteUser`,
      matches: ["pcs cluster destroy", "gitlab-backup restore", "wp user delete 7 --yes", "etcdctl member remove 8e9e"],
      ignores: ["pcs status", "gitlab-backup create", "wp post delete 7", "etcdctl member list"],
    }),
);

const ipmitool = program({ names: ["ipmitool"], options: "H= U= P= I=" });

export default [hardwareRules, ipmitool, serverRules];
