import { family, program } from "../../model/program.ts";
import type { Targeting } from "../../model/target.ts";
import { asCommand } from "../../syntax/shell/launch.ts";
import { firstOperand } from "../operands.ts";
import { table } from "../subcommands/table.ts";
import { hostOf } from "../targets/addresses.ts";
import { target } from "../targets/naming.ts";
import { inContainerBy, remotely, sshOption } from "./elsewhere.ts";

const virtualMachineRules = family(
  `vagrant virsh VBoxManage vboxmanage vmrun prlctl utmctl tart multipass limactl colima orb orbctl rdctl lxc incus
  lxc-destroy machinectl qm pct pvesm pvesh pveceph pvecm pveum xe xl vzctl iocage bastille onevm oneimage krunvm
  wsl distrobox distrobox-rm toolbox docker-machine devpod coder ddev lando kcli onehost onevnet vmadm cbsd
  ezjail-admin anka orka daytona gitpod govc qmrestore vim-cmd esxcli zoneadm`,
  () =>
    table(
      {
        id: "vm.power-off",
        reason: "Cuts off a running machine, network or storage pool.",
        commands: "virsh destroy|reset|net-destroy|pool-destroy\nqm reset",
        matches: ["virsh -c qemu:///system destroy web"],
        ignores: ["virsh shutdown web"],
      },
      {
        id: "vm.delete",
        reason: "Deletes a virtual machine, disk or snapshot.",
        commands: `
          * <delete>
          virsh undefine|pool-undefine|net-undefine|snapshot-revert
          VBoxManage|vboxmanage unregistervm|closemedium --delete|--delete-all
          VBoxManage|vboxmanage snapshot * restore|restorecurrent
          vagrant snapshot restore
          lxc|incus restore|rebuild
          incus snapshot restore
          multipass restore --destructive|-d
          prlctl snapshot-switch
          vmrun reverttosnapshot
          vim-cmd */destroy|*/snapshot.revert|*/snapshot.remove*
          zoneadm uninstall
          qmrestore --force
          pct restore --force
          qm ... unlink --force
          qm|pct rollback|delsnapshot
          govc *.destroy|*.rm|*.remove
          pvesm free
          devpod up --reset|-x
          qm set --delete --force
          pvecm d|delnode
          xe vm-uninstall
          orb|orbctl|rdctl|limactl reset|factory-reset
          lxc-destroy
          distrobox-rm
          wsl --unregister`,
        except: `
          vagrant box
          virsh dom*|dumpxml|autostart|vcpu*
          limactl|colima prune
          lxc|incus remote
          toolbox rmi
          xe rm|rmdir
          ddev composer|npm|yarn|wp|drush|artisan|add-on
          lando composer|npm|yarn|wp|drush|artisan
          wsl !--unregister`,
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
      },
    ),
);

const behindSsh: Targeting = {
  reaches: ({ operands: [verb, host] }, { spell }) =>
    verb?.text === "ssh" ? [target("machine", [hostOf(spell(host))])] : [],
  isGateway: true,
};

const machineTools = [
  program({ names: ["vagrant"], options: "c|command=", launches: sshOption("c"), ...behindSsh }),
  program({
    names: ["tsh", "tailscale"],
    options: "l|login= p|port=",
    launches: (call) =>
      firstOperand(call) === "kubectl" ? asCommand(call.invocation.args) : remotely("ssh", "l|login= p|port=", 1)(call),
    ...behindSsh,
  }),
  program({
    names: ["lxc", "incus", "multipass", "pct"],
    options: "project= user= cwd= env=",
    launches: inContainerBy("exec"),
    changes: { stop: "* stop|shutdown|pause" },
  }),
  program({ names: ["limactl"], launches: remotely("shell", "workdir=", 1) }),
  program({ names: ["virsh"], options: "c|connect=", changes: { stop: "* shutdown|destroy|suspend" } }),
  program({ names: ["adb"], options: "s= t= H= P=", launches: remotely("shell", "s= t=") }),
];

export default [...machineTools, virtualMachineRules];
