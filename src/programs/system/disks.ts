import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { withFlag } from "../../model/suggest.ts";
import { type Call, command } from "../../syntax/command.ts";
import { firstOperand, hasOperand, hasOperands } from "../operands.ts";

const FORMATTERS =
  "mkfs|mkfs.*|mke2fs|mkswap|mkdosfs|mkntfs|mkexfatfs|mkreiserfs|mkudffs|newfs|newfs_hfs|newfs_apfs|newfs_msdos|make-bcache";
const EDITORS = "fdisk|cfdisk|gdisk|cgdisk|sfdisk|sgdisk|parted|gparted|gpart";
const ERASERS =
  "wipefs|blkdiscard|nwipe|badblocks|hdparm|nvme|sg_format|sg_sanitize|f3probe|flash_erase|diskutil|asr|ventoy|Ventoy2Disk.sh";
const IMAGERS = "bmaptool|wimapply|woeusb|rpi-imager|partclone.*|ntfsclone|e2image";

/** An image file in the working or temp folder is there to be formatted. */
const touchesDevice = (call: Call) =>
  call.operands.some(
    ({ text, kind }) =>
      kind === "unknown" || /^\/dev\/(?!shm\/|zram)|^(?:disk\d|[sv]d[a-z]|nvme\d|LABEL=|UUID=)/.test(text),
  );
const isImage = (call: Call) =>
  !touchesDevice(call) && hasOperand(call, /\.(?:img|raw|iso|bin|fs|ext\d|vfat)$|swap|^\/tmp\/|^\/dev\/zram/);

function onlyLooks(call: Call): boolean {
  const { flags, operands, invocation } = call;
  if (operands.length === 0 && flags.has("h")) return true;
  switch (invocation.program) {
    case "parted":
      return operands.length > 1
        ? !hasOperand(call, /^(?:mk(?:label|table|part|fs)|rm|resize(?:part)?|move|set|toggle)\b/)
        : flags.has("list", "v", "version");
    case "sgdisk":
      return (
        flags.has("P", "pretend") ||
        flags.all.every(({ spelling }) =>
          /^(?:[pivLbEFfDOV]|print.*|info|verify|list-types|backup|version)$/.test(spelling),
        )
      );
    case "sfdisk":
      return flags.has(
        "list",
        "d",
        "dump",
        "J",
        "json",
        "s",
        "show-size",
        "g",
        "F",
        "list-free",
        "V",
        "verify",
        "n",
        "no-act",
        "T",
        "v",
      );
    case "gpart":
      return !/^(?:destroy|delete|create|resize)$/.test(firstOperand(call));
    default:
      return (
        flags.has("list", "x", "list-details", "s", "V", "version") ||
        (operands.length === 0 && invocation.program === "fdisk")
      );
  }
}

function erases(call: Call): boolean {
  const { flags, invocation } = call;
  switch (invocation.program) {
    case "wipefs":
      return flags.has("a", "all", "o", "offset") && !flags.has("n", "no-act");
    case "badblocks":
      return flags.has("w");
    case "hdparm":
      return flags.all.some(({ spelling }) =>
        /^(?:security-erase|trim-sector|write-sector|make-bad|dco-restore|sanitize-.*(?:erase|scramble|overwrite))/.test(
          spelling,
        ),
      );
    case "nvme":
      return /^(?:format|sanitize|delete-ns|write|write-zeroes|write-uncor|dsm)$/.test(firstOperand(call));
    case "f3probe":
      return flags.has("destructive");
    case "diskutil":
      return hasOperand(
        call,
        /^(?:erase(?:Disk|Volume)|(?:zero|random|partition)Disk|secureErase|reformat|delete(?:Container|Volume))$/i,
      );
    case "ventoy":
    case "Ventoy2Disk.sh":
      return flags.has("i", "I") && !flags.has("n");
    case "asr":
      return flags.has("erase");
    default:
      return !flags.has("V", "version", "dry-run") && (hasOperands(call) || invocation.program === "nwipe");
  }
}

export const diskRules = family(`${FORMATTERS} ${EDITORS} ${ERASERS} ${IMAGERS}`, () => [
  rule({
    id: "disk.format",
    on: command(FORMATTERS, "t|type= L|label= U= b= m= O= E= T="),
    when(call) {
      const isTrial = /^(?:mke2fs|mkfs\.ext\d)$/.test(call.invocation.program)
        ? call.flags.has("n")
        : call.invocation.program === "mkfs.xfs" && call.flags.has("N");
      return hasOperands(call) && !isImage(call) && !isTrial;
    },
    verdict: "ask",
    reason: "Formats a disk, and all the data on it is lost.",
    advice: "Check the device with lsblk.",
    matches: ["mkfs.ext4 /dev/sdb1", "mkfs -t vfat /dev/mmcblk0p1", "mkswap /dev/sda2", "mkfs.fat -n USB $DEV"],
    ignores: ["mkfs.ext4 disk.img", "mkswap /swapfile", "mkfs.ext4 -n /dev/sdb1", "mkfs -V"],
  }),
  rule({
    id: "disk.partition",
    on: command(EDITORS, "l|list"),
    when: (call) => !onlyLooks(call) && !isImage(call),
    verdict: "ask",
    reason: "Can rewrite a disk's partitions and lose their data.",
    advice: "Check the device with lsblk.",
    matches: [
      "fdisk /dev/sdb",
      "parted -s /dev/sdb mklabel gpt",
      "sgdisk --zap-all /dev/sdb",
      "sfdisk /dev/sdb < table",
    ],
    ignores: [
      "fdisk -l /dev/sdb",
      "parted /dev/sdb unit s print",
      "sgdisk -p /dev/sdb",
      "sfdisk -d /dev/sdb",
      "parted -l",
    ],
  }),
  rule({
    id: "disk.erase",
    on: command(ERASERS),
    when: (call) => erases(call) && !isImage(call),
    verdict: "ask",
    reason: "Erases a disk, or what makes its data findable.",
    advice: "Check the device with lsblk.",
    suggest: (call) => (call.invocation.program === "wipefs" ? withFlag(call, "--no-act") : undefined),
    matches: [
      "wipefs -a /dev/sdb",
      "blkdiscard /dev/nvme0n1",
      "nvme format /dev/nvme0n1",
      "badblocks -wsv /dev/sdb",
      "diskutil eraseDisk APFS A disk2",
    ],
    ignores: ["wipefs /dev/sdb", "nvme list", "hdparm -I /dev/sda", "badblocks -sv /dev/sdb", "diskutil list"],
  }),
  rule({
    id: "disk.write-image",
    on: command(IMAGERS, "O|overwrite= o|output="),
    when: ({ flags, operands }) => {
      const destination =
        flags.value("overwrite") ?? flags.value("output") ?? (operands.length > 1 ? operands.at(-1) : undefined);
      return destination?.text.startsWith("/dev/") === true;
    },
    verdict: "ask",
    reason: "Writes an image over a disk and all the data on it.",
    advice: "Check the device with lsblk.",
    matches: ["bmaptool copy os.img /dev/sdb", "partclone.ext4 -r -s a.img -o /dev/sdb1"],
    ignores: ["partclone.ext4 -c -s /dev/sdb1 -o a.img"],
  }),
]);
