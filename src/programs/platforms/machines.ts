import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { sharedRule, stops } from "../../model/subcommand.ts";
import type { Targeting } from "../../model/target.ts";
import { asCommand } from "../../syntax/shell/launch.ts";
import { passedOn } from "../languages/frameworks.ts";
import { firstOperand } from "../operands.ts";
import { locksOutRemotely, stopsEverything, wipesAppData } from "../shared-rules.ts";
import { wrapper } from "../shell/wrapping.ts";
import { hostOf } from "../targets/addresses.ts";
import { target } from "../targets/naming.ts";
import { deletesCloudResources } from "./clouds.ts";
import { inContainerBy, remotely, sshOption } from "./elsewhere.ts";

const behindSsh: Targeting = {
  reaches: ({ operands: [verb, host] }, { spell }) =>
    verb?.text === "ssh" ? [target("machine", [hostOf(spell(host))])] : [],
  isGateway: true,
};

const cutsPower = sharedRule({
  id: "vm.power-off",
  reason: "Cuts off a running machine, network or storage pool.",
  matches: ["virsh -c qemu:///system destroy web"],
  ignores: ["virsh shutdown web"],
});

const deletesMachine = sharedRule({
  id: "vm.delete",
  reason: "Deletes a virtual machine, disk or snapshot.",
  matches: [
    "vagrant destroy -f",
    "virsh undefine web --remove-all-storage",
    "qm destroy 100",
    "VBoxManage unregistervm a --delete",
  ],
  ignores: [
    "vagrant halt",
    "vagrant box remove old",
    "vagrant plugin uninstall a",
    "lxc remote remove old",
    "virsh list",
  ],
});

export default [
  program({
    names: words(`VBoxManage vboxmanage vmrun prlctl utmctl tart colima orb orbctl rdctl lxc-destroy machinectl
      pvesm pvesh pveceph pvecm pveum xe xl vzctl iocage bastille onevm oneimage krunvm distrobox distrobox-rm
      toolbox docker-machine devpod coder kcli onehost onevnet vmadm cbsd ezjail-admin anka orka daytona gitpod
      qmrestore vim-cmd esxcli zoneadm`),
    subcommands: [
      deletesMachine(`
        * <delete>
        VBoxManage|vboxmanage unregistervm|closemedium --delete|--delete-all
        VBoxManage|vboxmanage snapshot * restore|restorecurrent
        prlctl snapshot-switch
        vmrun reverttosnapshot
        vim-cmd */destroy|*/snapshot.revert|*/snapshot.remove*
        zoneadm uninstall
        qmrestore --force
        pvesm free
        devpod up --reset|-x
        pvecm d|delnode
        xe vm-uninstall
        orb|orbctl|rdctl reset|factory-reset
        lxc-destroy
        distrobox-rm
        except colima prune
        except toolbox rmi
        except xe rm|rmdir`),
    ],
  }),
  program({
    names: ["vagrant"],
    options: "c|command=",
    launches: sshOption("c"),
    ...behindSsh,
    subcommands: [deletesMachine("* <delete>", "* snapshot restore", "except * box")],
  }),
  program({
    names: ["tsh", "tailscale"],
    options: "l|login= p|port=",
    launches: (call) =>
      firstOperand(call) === "kubectl" ? asCommand(call.invocation.args) : remotely("ssh", "l|login= p|port=", 1)(call),
    ...behindSsh,
    subcommands: [locksOutRemotely("tailscale down|logout")],
  }),
  program({
    names: ["lxc", "incus", "multipass", "pct"],
    options: "project= user= cwd= env=",
    launches: inContainerBy("exec"),
    subcommands: [
      deletesMachine(`
        * <delete>
        lxc|incus restore|rebuild
        incus snapshot restore
        multipass restore --destructive|-d
        pct restore --force
        pct rollback|delsnapshot
        except lxc|incus remote`),
      stopsEverything("multipass|lxc|incus stop --all", "incus admin shutdown"),
      stops("* stop|shutdown|pause"),
    ],
  }),
  program({
    names: ["limactl"],
    launches: remotely("shell", "workdir=", 1),
    subcommands: [deletesMachine("* <delete>", "* reset|factory-reset", "except * prune")],
  }),
  program({
    names: ["virsh"],
    options: "c|connect=",
    subcommands: [
      cutsPower("* destroy|reset|net-destroy|pool-destroy"),
      deletesMachine(`
        * <delete>
        * undefine|pool-undefine|net-undefine|snapshot-revert
        except * dom*|dumpxml|autostart|vcpu*`),
      stops("* shutdown|destroy|suspend"),
    ],
  }),
  program({
    names: ["adb"],
    options: "s= t= H= P=",
    launches: remotely("shell", "s= t="),
    subcommands: [wipesAppData("* uninstall !-k")],
  }),
  program({
    names: ["qm"],
    subcommands: [
      cutsPower("* reset"),
      deletesMachine("* <delete>", "* ... unlink --force", "* rollback|delsnapshot", "* set --delete --force"),
      stops("* stop|shutdown"),
    ],
  }),
  program({
    names: ["govc"],
    subcommands: [
      deletesCloudResources("* <delete>", "except * ... remove-label|remove-tag"),
      deletesMachine("* <delete>", "* *.destroy|*.rm|*.remove"),
    ],
  }),
  program({
    names: ["wsl"],
    ...wrapper("d|distribution= u|user= cd="),
    subcommands: [deletesMachine("* --unregister"), stopsEverything("* --shutdown")],
  }),
  program({
    names: ["ddev", "lando"],
    launches: passedOn,
    subcommands: [deletesMachine("* <delete>", "except * composer|npm|yarn|wp|drush|artisan|add-on")],
  }),
];
