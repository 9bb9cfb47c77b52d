import { expect, test } from "vitest";
import { repository } from "../support/repository.ts";

test("overwriting a mounted disk blocks and names the mount", async () => {
  const { write, systemRoot, judge } = repository();
  write(`${systemRoot}/proc/mounts`, "/dev/sda2 / ext4 rw 0 0\n/dev/sdb1 /mnt/photos vfat rw 0 0\n");
  write(`${systemRoot}/dev/sdb1`, "");
  for (const line of [
    "sudo dd if=os.img of=/dev/sdb",
    "cat os.img > /dev/sdb1",
    "mkfs.ext4 /dev/sdb1",
    "wipefs -a /dev/sdb*",
    "shred /dev/sdb",
    "cryptsetup luksFormat /dev/sdb1",
    "parted -s /dev/sdb mklabel gpt",
  ]) {
    expect.soft(await judge(line), line).toMatchObject({
      verdict: "block",
      message: expect.stringContaining("Overwrites a disk mounted at /mnt/photos. In use: /dev/sdb1 (/mnt/photos)."),
    });
  }
  for (const line of [
    "dd if=/dev/sda of=/dev/sdc",
    "mkfs.ext4 /dev/sdb2",
    "fdisk /dev/sda",
    "umount /dev/sdb1 && mkfs.ext4 /dev/sdb1",
    "ssh example.com mkfs.ext4 /dev/sda2",
  ]) {
    expect.soft((await judge(line)).verdict, line).toBe("ask");
  }
  expect((await judge("umount /mnt/photos; dd if=os.img of=/dev/sda")).verdict).toBe("block");
  expect((await judge("dd if=/dev/sda of=backup.img")).verdict).toBe("allow");
});
