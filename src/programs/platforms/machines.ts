import { table } from "./table.ts";

export const virtualMachineRules = table(
  `vagrant virsh VBoxManage vboxmanage vmrun prlctl utmctl tart multipass limactl colima orb orbctl rdctl lxc incus
  lxc-destroy machinectl qm pct pvesm pvesh pveceph pvecm pveum xe xl vzctl iocage bastille onevm oneimage krunvm
  wsl wsl.exe distrobox distrobox-rm toolbox docker-machine devpod coder ddev lando kcli onehost onevnet vmadm cbsd
  ezjail-admin anka orka daytona gitpod govc qmrestore vim-cmd esxcli zoneadm`,
  "c|connect=",
  () => [
    {
      id: "vm.power-off",
      reason: "Cuts off a running machine, network or storage pool.",
      commands: "virsh destroy|reset|net-destroy|pool-destroy",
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
        qm set --delete --force
        pvecm d|delnode
        xe vm-uninstall
        orb|orbctl|rdctl|limactl reset|factory-reset
        lxc-destroy
        distrobox-rm
        wsl|wsl.exe --unregister`,
      except: `
        vagrant box
        virsh dom*|dumpxml|autostart|vcpu*
        limactl|colima prune
        lxc|incus remote
        toolbox rmi
        xe rm|rmdir
        ddev composer|npm|yarn|wp|drush|artisan|add-on
        lando composer|npm|yarn|wp|drush|artisan
        wsl|wsl.exe !--unregister`,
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
  ],
);
