import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { withFlag } from "../../model/suggest.ts";
import { command } from "../../syntax/command.ts";
import { hasOperand, hasOperands, namesOperands } from "../operands.ts";

const LVM = "lvremove|vgremove|pvremove|lvreduce|vgreduce|pvcreate";

export const volumeRules = family(
  `${LVM} lvm lvresize lvconvert resize2fs zfs zpool btrfs btrfsck xfs_repair mdadm cryptsetup dmsetup stratis
  snapper timeshift tmutil`,
  () => {
    const [zfs, zpool, btrfs] = [command("zfs"), command("zpool"), command("btrfs")];
    return [
      rule({
        id: "disk.lvm",
        on: [command(LVM, "t|test L|size= l|extents="), command("lvm").sub(LVM, "t|test")],
        when: (call) => hasOperands(call) && !call.flags.has("test"),
        verdict: "ask",
        reason: "Removes or overwrites an LVM volume and its data.",
        detail: namesOperands,
        suggest: (call) => withFlag(call, "--test"),
        matches: ["lvremove -f vg0/data", "vgremove vg0", "pvcreate /dev/sdb", "lvreduce -L 10G vg0/home"],
        ignores: ["lvremove --test vg0/data", "lvextend -L +5G vg0/home"],
      }),
      rule({
        id: "disk.lvm-shrink",
        on: command("lvresize|lvconvert", "t|test L|size= l|extents="),
        when: ({ flags }) =>
          !flags.has("test") &&
          (flags.has("merge") || (flags.value("size") ?? flags.value("extents"))?.text.startsWith("+") === false),
        verdict: "ask",
        reason: "Can cut off or roll back a volume's data.",
        matches: ["lvresize -L -5G vg0/home", "lvconvert --merge vg0/snap"],
        ignores: ["lvresize -L +5G vg0/home"],
      }),
      rule({
        id: "disk.shrink",
        on: command("resize2fs", "d= S= z="),
        // Without a size it grows to fill its device.
        when: (call) => hasOperand(call, /^\/dev\//) && (call.operands.length > 1 || call.flags.has("M")),
        verdict: "ask",
        reason: "May shrink a file system: an interruption ruins it.",
        advice: "Back it up first.",
        matches: ["resize2fs /dev/sda1 5G", "resize2fs -M /dev/vg0/home"],
        ignores: ["resize2fs /dev/sda1", "resize2fs disk.img 1G"],
      }),
      rule({
        id: "disk.zfs",
        on: [
          zfs.sub("destroy|rollback"),
          zfs.sub("receive|recv"),
          zpool.sub("destroy|labelclear|create|remove|detach"),
        ],
        when: ({ flags, subcommand }) => !flags.has("n") && (!subcommand[0]?.text.startsWith("rec") || flags.has("F")),
        verdict: "ask",
        reason: "Destroys or rolls back a ZFS dataset, pool or disk.",
        detail: namesOperands,
        suggest: (call) =>
          call.invocation.program === "zfs" && call.subcommand[0]?.text === "destroy"
            ? withFlag(call, "-nv")
            : undefined,
        matches: ["zfs destroy -r tank/home", "zfs rollback tank@old", "zpool destroy tank", "zfs recv -F tank/a"],
        ignores: ["zfs destroy -nv tank/a", "zfs list", "zpool status", "zfs recv tank/b"],
      }),
      rule({
        id: "disk.btrfs",
        on: [
          btrfs.sub("subvolume|subvol|sub|su delete|del|d"),
          btrfs.sub("device|dev delete|del|remove"),
          btrfs.sub("rescue zero-log"),
        ],
        verdict: "ask",
        reason: "Removes a btrfs subvolume, device or log for good.",
        detail: namesOperands,
        matches: ["btrfs subvolume delete /mnt/data", "btrfs device remove /dev/sdb /mnt"],
        ignores: ["btrfs subvolume list /"],
      }),
      rule({
        id: "disk.forced-repair",
        on: [btrfs.sub("check"), command("btrfsck|xfs_repair")],
        when: ({ flags }) => flags.has("repair", "init-extent-tree", "init-csum-tree", "L"),
        verdict: "ask",
        reason: "A last-resort repair that can destroy the file system.",
        matches: ["btrfs check --repair /dev/sdb1", "xfs_repair -L /dev/sdb1"],
        ignores: ["btrfs check /dev/sdb1", "xfs_repair -n /dev/sdb1"],
      }),
      rule({
        id: "disk.raid",
        on: command("mdadm"),
        when: ({ flags }) =>
          flags.has("zero-superblock", "create", "C", "stop", "S", "remove", "r", "fail", "set-faulty", "grow", "G"),
        verdict: "ask",
        reason: "Breaks up, stops or overwrites a RAID array.",
        matches: ["mdadm --zero-superblock /dev/sdb1", "mdadm --stop /dev/md0", "mdadm /dev/md0 --fail /dev/sdb1"],
        ignores: ["mdadm --detail /dev/md0", "mdadm --assemble --scan"],
      }),
      rule({
        id: "disk.luks",
        on: command("cryptsetup"),
        when: (call) =>
          hasOperand(call, /^(?:luks(?:Format|Erase|KillSlot|RemoveKey|HeaderRestore)|erase|reencrypt)$/) &&
          !call.flags.has("test-args"),
        verdict: "ask",
        reason: "Can make an encrypted disk unreadable for ever.",
        advice: "Back up its header first.",
        matches: [
          "cryptsetup luksFormat /dev/sdb1",
          "cryptsetup -q erase /dev/sdb1",
          "cryptsetup luksKillSlot /dev/sdb1 0",
        ],
        ignores: ["cryptsetup open /dev/sdb1 vault", "cryptsetup luksDump /dev/sdb1"],
      }),
      rule({
        id: "disk.mapping",
        on: [
          command("dmsetup").sub("remove|remove_all|wipe_table|clear"),
          command("stratis").sub("pool|filesystem|fs destroy"),
        ],
        verdict: "ask",
        reason: "Pulls a volume out from under whatever uses it.",
        matches: ["dmsetup remove_all", "stratis pool destroy tank"],
        ignores: ["dmsetup ls"],
      }),
      rule({
        id: "disk.snapshots",
        on: [command("snapper", "c|config="), command("timeshift|tmutil")],
        when: (call) =>
          call.flags.has("delete", "delete-all", "restore") ||
          hasOperand(call, /^(?:delete(?:-config|localsnapshots)?|rm|rollback|undochange)$/),
        verdict: "ask",
        reason: "Deletes system snapshots, or rolls back to one.",
        matches: ["snapper -c root delete 10-20", "timeshift --delete-all", "tmutil deletelocalsnapshots /"],
        ignores: ["snapper list", "timeshift --create"],
      }),
    ];
  },
);
