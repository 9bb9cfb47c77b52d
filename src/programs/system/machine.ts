import { family, program } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";

const SYSTEM_FOLDERS = "/|/usr|/var|/etc|/home|/bin|/lib|/proc|/dev|/sys";

export const mount = program({
  names: ["mount", "umount"],
  options: "o|options= t|types= a|all B|bind",
  rules: () =>
    table({
      id: "system.unmount",
      isRoutineInScripts: true,
      reason: "Takes a system folder away from running programs.",
      commands: `
      umount ... ${SYSTEM_FOLDERS} => --fake
      umount --all !--types => --fake
      mount ... ${SYSTEM_FOLDERS} $ --bind|-o=*bind*|-o=*remount,ro*|-o=*ro,remount* => --fake`,
      matches: ["umount -a", "umount -l /home", "mount -o remount,ro /", "mount --bind empty /etc"],
      ignores: ["umount /mnt/usb", "mount -o remount,rw /", "mount --bind /dev /mnt/dev"],
    }),
});

export const machineRules = family("efibootmgr flashrom nvram fastboot setenforce aa-teardown csrutil spctl", () =>
  table(
    {
      id: "system.firmware",
      isRoutineInScripts: true,
      reason: "Erases firmware or boot data: it may not start again.",
      commands: `
      efibootmgr -B|--delete-bootnum|-O|--delete-bootorder
      flashrom -w|--write|-E|--erase
      nvram -c
      fastboot -w
      fastboot ... erase|format|flash|flashall|unlock`,
      matches: ["efibootmgr -b 0001 -B", "flashrom -p internal -w bios.rom", "fastboot erase userdata"],
      ignores: ["efibootmgr -v", "flashrom -p internal -r bios.rom", "fastboot devices"],
    },
    {
      id: "system.disable-protection",
      isRoutineInScripts: true,
      reason: "Turns off the system's security enforcement.",
      commands: `
      setenforce 0|permissive
      aa-teardown
      csrutil ... disable
      spctl --master-disable|--global-disable`,
      matches: ["setenforce 0", "csrutil disable"],
      ignores: ["setenforce 1", "csrutil status"],
    },
  ),
);
