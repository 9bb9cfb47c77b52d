import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { sharedRule, stops } from "../../model/subcommand.ts";
import { invalidatesCredentials, stopsEverything } from "../shared-rules.ts";

const cutsPower = sharedRule({
  id: "server.power",
  reason: "Cuts a server's power, with no clean shutdown.",
  matches: ["ipmitool -H bmc chassis power off", "racadm serveraction powercycle"],
  ignores: ["ipmitool -H bmc chassis power status"],
});

export const deletesServerData = sharedRule({
  id: "server.delete",
  reason: "Deletes or replaces a server's data, users or members.",
  matches: ["pcs cluster destroy", "gitlab-backup restore", "wp user delete 7 --yes", "etcdctl member remove 8e9e"],
  ignores: ["pcs status", "gitlab-backup create", "wp post delete 7", "etcdctl member list"],
});

export default [
  program({
    names: words("racadm storcli storcli64 perccli perccli64 megacli MegaCli MegaCli64 ssacli drbdadm"),
    subcommands: [
      cutsPower("racadm serveraction powerdown|powercycle|hardreset"),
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
    ],
  }),
  program({
    names: words(`sacctmgr gitlab-backup bench neo4j-admin mosquitto_ctrl thanos dscl sysadminctl scontrol`),
    subcommands: [
      deletesServerData(`
        sacctmgr|scontrol|mosquitto_ctrl <delete>
        gitlab-backup restore
        bench drop-site|reinstall
        neo4j-admin ... load|restore|import --overwrite-destination|--force
        thanos tools bucket cleanup|retention
        dscl --delete
        sysadminctl --deleteUser`),
    ],
  }),
  program({ names: ["ipmitool"], options: "H= U= P= I=", subcommands: [cutsPower("* ... power off|cycle|reset")] }),
  program({
    names: ["pcs", "crm"],
    subcommands: [deletesServerData("* <delete>"), stopsEverything("* cluster stop|kill --all")],
  }),
  program({
    names: ["gitlab-ctl"],
    subcommands: [deletesServerData("* cleanse|uninstall"), stopsEverything("* stop|kill $"), stops("* stop")],
  }),
  program({
    names: ["gitlab-rake"],
    subcommands: [
      deletesServerData("* gitlab:backup:restore|gitlab:setup"),
      invalidatesCredentials("* gitlab:two_factor:disable_for_all_users"),
    ],
  }),
  program({
    names: ["occ"],
    subcommands: [
      deletesServerData("* user:delete|group:delete|trashbin:cleanup|versions:cleanup"),
      invalidatesCredentials("* encryption:decrypt-all|encryption:recreate-master-key"),
    ],
  }),
];
