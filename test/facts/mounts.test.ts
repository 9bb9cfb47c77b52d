import { mkdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { mountsOn } from "../../src/facts/mounts.ts";
import { openProbe } from "../../src/facts/probe.ts";
import { sandbox } from "../support/sandbox.ts";

const MOUNTS = `proc /proc proc rw 0 0
/dev/root / ext4 rw 0 0
/dev/sdb1 /media/My\\040Photos vfat rw 0 0
/dev/sdaa1 /srv ext4 rw 0 0
/dev/nvme0n1p12 /boot ext4 rw 0 0
/dev/loop10 /snap/core squashfs ro 0 0
/dev/mapper/vg-home /home ext4 rw 0 0
`;

test.each([
  ["/dev/sdb1", ["/media/My Photos"]],
  ["/dev/sdb", ["/media/My Photos"]],
  ["/dev/disk/by-label/photos", ["/media/My Photos"]],
  ["/dev/nvme0n1", ["/boot"]],
  ["/dev/mmcblk0", ["/"]],
  ["/dev/vg/home", ["/home"]],
  ["/dev/sdc", ["/home"]],
  ["/dev/sdd", [undefined]],
  ["/dev/sdb2", []],
  ["/dev/sda", []],
  ["/dev/nvme0n1p1", []],
  ["/dev/loop1", []],
])("%s holds %j", (device, folders) => {
  const { systemRoot, write, places, env } = sandbox();
  write(`${systemRoot}/proc/mounts`, MOUNTS);
  write(`${systemRoot}/proc/swaps`, "Filename\tType\n/dev/sdd2    partition\t1024\t0\t-2\n");
  write(`${systemRoot}/proc/self/mountinfo`, "21 1 179:2 / / rw shared:1 - ext4 /dev/root rw\n");
  // LVM on LUKS on a partition.
  write(`${systemRoot}/sys/class/block/dm-1/slaves/dm-0`, "");
  write(`${systemRoot}/sys/class/block/dm-0/slaves/sdc3`, "");
  for (const [link, target] of Object.entries({
    "/dev/mapper/vg-home": "/dev/dm-1",
    "/dev/vg/home": "/dev/dm-1",
    "/dev/disk/by-label/photos": "/dev/sdb1",
    "/sys/dev/block/179:2": "/sys/class/block/mmcblk0p2",
  })) {
    mkdirSync(dirname(systemRoot + link), { recursive: true });
    symlinkSync(write(systemRoot + target, ""), systemRoot + link);
  }
  expect(mountsOn(openProbe({ places, env }, 20_000), device).map(({ folder }) => folder)).toEqual(folders);
});
