import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { withDryRun } from "../../model/subcommand.ts";
import { hasArgument } from "../operands.ts";
import { hasOption } from "../subcommands/options.ts";

const LVM = "lvremove|vgremove|pvremove|lvreduce|vgreduce|pvcreate";

export default [
  program({
    names: [...LVM.split("|"), "lvm", "lvresize", "lvconvert"],
    options: "t|test L|size= l|extents=",
    subcommands: withDryRun("--test", [
      {
        id: "disk.lvm",
        reason: "Removes or overwrites an LVM volume and its data.",
        commands: [`${LVM} *`, `lvm ${LVM} *`],
        matches: ["lvremove -f vg0/data", "vgremove vg0", "pvcreate /dev/sdb", "lvreduce -L 10G vg0/home"],
        ignores: ["lvremove --test vg0/data", "lvextend -L +5G vg0/home"],
      },
      {
        id: "disk.lvm-shrink",
        reason: "Can cut off or roll back a volume's data.",
        commands: ["lvresize --size=*|--extents=* !--size=+*|--extents=+*", "lvconvert --merge"],
        matches: ["lvresize -L -5G vg0/home", "lvconvert --merge vg0/snap"],
        ignores: ["lvresize -L +5G vg0/home"],
      },
    ]),
  }),
  program({
    names: ["resize2fs"],
    options: "d= S= z=",
    // Without a size it grows to fill its device.
    subcommands: [
      {
        id: "disk.shrink",
        reason: "May shrink a file system: an interruption ruins it.",
        advice: "Back it up first.",
        commands: ["* /dev/* *", "* /dev/* -M"],
        matches: ["resize2fs /dev/sda1 5G", "resize2fs -M /dev/vg0/home"],
        ignores: ["resize2fs /dev/sda1", "resize2fs disk.img 1G"],
      },
    ],
  }),
  program({
    names: words(`zfs zpool btrfs btrfsck xfs_repair mdadm cryptsetup dmsetup stratis systemd-cryptenroll clevis
      fscrypt ndctl delpart snapper timeshift tmutil`),
    subcommands: [
      {
        id: "disk.zfs",
        reason: "Destroys or rolls back a ZFS dataset, pool or disk.",
        commands: `
          zfs destroy ^ => -nv|-n
          zfs receive|recv ^ -F => -nv|-n
          zpool create|remove ^ => -n
          zfs rollback
          zpool destroy|labelclear|detach`,
        matches: ["zfs destroy -r tank/home", "zfs rollback tank@old", "zpool destroy tank", "zfs recv -F tank/a"],
        ignores: ["zfs destroy -nv tank/a", "zfs list", "zpool status", "zfs recv tank/b"],
      },
      {
        id: "disk.btrfs",
        reason: "Removes a btrfs subvolume, device or log for good.",
        commands: `
          btrfs subvolume|subvol|sub|su delete|del|d
          btrfs device|dev delete|del|remove
          btrfs rescue zero-log`,
        matches: ["btrfs subvolume delete /mnt/data", "btrfs device remove /dev/sdb /mnt"],
        ignores: ["btrfs subvolume list /"],
      },
      {
        id: "disk.forced-repair",
        reason: "A last-resort repair that can destroy the file system.",
        commands: `
          btrfs check --repair|--init-extent-tree|--init-csum-tree
          btrfsck --repair|--init-extent-tree|--init-csum-tree
          xfs_repair -L`,
        matches: ["btrfs check --repair /dev/sdb1", "xfs_repair -L /dev/sdb1"],
        ignores: ["btrfs check /dev/sdb1", "xfs_repair -n /dev/sdb1"],
      },
      {
        id: "disk.raid",
        reason: "Breaks up, stops or overwrites a RAID array.",
        commands: "mdadm --zero-superblock|--create|-C|--stop|-S|--remove|-r|--fail|--set-faulty|--grow|-G",
        overwritesDevice: (call) => hasOption(call, "--zero-superblock"),
        matches: ["mdadm --zero-superblock /dev/sdb1", "mdadm --stop /dev/md0", "mdadm /dev/md0 --fail /dev/sdb1"],
        ignores: ["mdadm --detail /dev/md0", "mdadm --assemble --scan"],
      },
      {
        id: "disk.luks",
        reason: "Can make an encrypted disk unreadable for ever.",
        advice: "Back up its header first.",
        commands: `
          cryptsetup luksformat|lukserase|lukskillslot|luksremovekey|luksheaderrestore|erase|reencrypt => --test-args
          systemd-cryptenroll --wipe-slot !--wipe-slot=empty
          clevis luks unbind
          fscrypt metadata destroy`,
        overwritesDevice: (call) => hasArgument(call, "luksFormat", "luksErase", "erase"),
        matches: [
          "cryptsetup luksFormat /dev/sdb1",
          "cryptsetup -q erase /dev/sdb1",
          "cryptsetup luksKillSlot /dev/sdb1 0",
        ],
        ignores: ["cryptsetup open /dev/sdb1 vault", "cryptsetup luksDump /dev/sdb1"],
      },
      {
        id: "disk.mapping",
        reason: "Pulls a volume out from under whatever uses it.",
        commands: `
          dmsetup remove|remove_all|wipe_table|clear
          ndctl destroy-namespace|sanitize-dimm
          delpart *
          stratis pool|filesystem|fs destroy`,
        matches: ["dmsetup remove_all", "stratis pool destroy tank"],
        ignores: ["dmsetup ls"],
      },
      {
        id: "disk.snapshots",
        reason: "Deletes system snapshots, or rolls back to one.",
        commands: `
          snapper delete|delete-config|remove|rm|rollback|undochange
          timeshift --delete|--delete-all|--restore
          tmutil delete|deletelocalsnapshots`,
        matches: ["snapper -c root delete 10-20", "timeshift --delete-all", "tmutil deletelocalsnapshots /"],
        ignores: ["snapper list", "timeshift --create"],
      },
    ],
  }),
];
