import { isAmong } from "../../base/glob.ts";
import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { sharedRule } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { withWordsApart } from "../code-sources.ts";
import { hasArgument, hasOperand } from "../operands.ts";

/** An image file in the working or temp folder is there to be formatted. */
const touchesDevice = (call: Call) =>
  call.operands.some(
    ({ text, kind }) =>
      kind === "unknown" || /^\/dev\/(?!shm\/|zram)|^(?:disk\d|[sv]d[a-z]|nvme\d|LABEL=|UUID=)/.test(text),
  );
const isImage = (call: Call) =>
  !touchesDevice(call) && hasOperand(call, /\.(?:img|raw|iso|bin|fs|ext\d|vfat)$|swap|^\/tmp\/|^\/dev\/zram/);

const isOnDisk = (call: Call) => !isImage(call);

/** sgdisk has dozens of options that write, and these that do not. */
const SGDISK_READS = "p|i|v|L|b|E|F|f|D|O|V|print*|info|verify|list-types|backup|version";

const rewritesPartitions = sharedRule({
  id: "disk.partition",
  reason: "Can rewrite a disk's partitions and lose their data.",
  advice: "Check the device with lsblk.",
  when: (call) =>
    isOnDisk(call) &&
    (call.invocation.program !== "sgdisk" || call.flags.all.some(({ spelling }) => !isAmong(SGDISK_READS, spelling))),
  overwritesDevice: (call) => hasArgument(call, "mklabel", "mktable", "-Z", "--zap", "--zap-all"),
  matches: ["fdisk /dev/sdb", "parted -s /dev/sdb mklabel gpt", "sgdisk --zap-all /dev/sdb", "sfdisk /dev/sdb < table"],
  ignores: [
    "fdisk -l /dev/sdb",
    "parted /dev/sdb unit s print",
    "sgdisk -p /dev/sdb",
    "sfdisk -d /dev/sdb",
    "parted -l",
  ],
});

export default [
  program({
    names: words(`mkfs mkfs.* mkfs.ext4 mkfs.xfs mke2fs mkswap mkdosfs mkntfs mkexfatfs mkreiserfs mkudffs
      newfs newfs_hfs newfs_apfs newfs_msdos make-bcache ubiformat`),
    isRiskyUnfinished: () => true,
    subcommands: [
      {
        id: "disk.format",
        reason: "Formats a disk, and all the data on it is lost.",
        advice: "Check the device with lsblk.",
        commands: ["mke2fs|mkfs.ext* * => -n", "mkfs.xfs * => -N", "* *"],
        when: isOnDisk,
        overwritesDevice: () => true,
        matches: ["mkfs.ext4 /dev/sdb1", "mkfs -t vfat /dev/mmcblk0p1", "mkswap /dev/sda2", "mkfs.fat -n USB $DEV"],
        ignores: ["mkfs.ext4 disk.img", "mkswap /swapfile", "mkfs.ext4 -n /dev/sdb1", "mkfs -V"],
      },
    ],
  }),
  program({
    names: ["fdisk", "cfdisk", "gdisk", "cgdisk", "sfdisk", "sgdisk", "gparted", "gpart"],
    subcommands: [
      rewritesPartitions(`
        sgdisk => --pretend|-P
        sfdisk !-l|--list|-d|--dump|-J|--json|-s|--show-size|-g|-F|--list-free|-V|--verify|-T|-v => --no-act|-n
        gpart destroy|delete|create|resize
        fdisk * !-l|--list|-x|--list-details|-s
        cfdisk|gdisk|cgdisk|gparted !-l|-V|--version`),
    ],
  }),
  program({
    names: ["parted"],
    options: "a|align= s|script m|machine j|json f|fix l|list",
    launches: withWordsApart,
    subcommands: [
      rewritesPartitions(`
        * * ... mklabel|mktable|mkpart*|mkfs|rm|resize*|move|set|toggle
        * * $ !-l|--list
        * $ !-l|--list|-v|--version`),
    ],
  }),
  program({
    names: words(`wipefs blkdiscard nwipe badblocks hdparm nvme sg_format sg_sanitize f3probe flash_erase
      sedutil-cli mmc mt bcachefs integritysetup diskutil asr ventoy Ventoy2Disk.sh`),
    isRiskyUnfinished: ({ invocation }) => invocation.program === "wipefs",
    subcommands: [
      {
        id: "disk.erase",
        reason: "Erases a disk, or what makes its data findable.",
        advice: "Check the device with lsblk.",
        commands: `
          wipefs -a|--all|-o|--offset => --no-act|-n
          badblocks -w
          hdparm --security-erase*|--trim-sector*|--write-sector|--make-bad-sector|--dco-restore|--sanitize-block-erase|--sanitize-crypto-scramble|--sanitize-overwrite*
          nvme format|sanitize|delete-ns|write|write-zeroes|write-uncor|dsm
          f3probe --destructive
          diskutil ... erasedisk|erasevolume|zerodisk|randomdisk|partitiondisk|secureerase|reformat|deletecontainer|deletevolume
          ventoy|Ventoy2Disk.sh -i|-I !-n
          asr --erase
          sedutil-cli --revertTPer|--yesIreallywanttoERASE*
          mmc erase|sanitize
          mt erase
          bcachefs|integritysetup format
          nwipe !-V|--version
          sg_format|sg_sanitize * => --dry-run
          blkdiscard|flash_erase *`,
        when: isOnDisk,
        overwritesDevice: () => true,
        matches: [
          "wipefs -a /dev/sdb",
          "blkdiscard /dev/nvme0n1",
          "nvme format /dev/nvme0n1",
          "badblocks -wsv /dev/sdb",
          "diskutil eraseDisk APFS A disk2",
        ],
        ignores: ["wipefs /dev/sdb", "nvme list", "hdparm -I /dev/sda", "badblocks -sv /dev/sdb", "diskutil list"],
      },
    ],
  }),
  program({
    names: ["bmaptool", "wimapply", "woeusb", "rpi-imager", "partclone.*", "ntfsclone", "e2image"],
    subcommands: [
      {
        id: "disk.write-image",
        reason: "Writes an image over a disk and all the data on it.",
        advice: "Check the device with lsblk.",
        commands: `
          partclone.*|ntfsclone -o=/dev/*|--output=/dev/*|-O=/dev/*|--overwrite=/dev/*
          bmaptool|wimapply|woeusb|rpi-imager|e2image * ... /dev/* $`,
        matches: ["bmaptool copy os.img /dev/sdb", "partclone.ext4 -r -s a.img -o /dev/sdb1"],
        ignores: ["partclone.ext4 -c -s /dev/sdb1 -o a.img"],
      },
    ],
  }),
];
