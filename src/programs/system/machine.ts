import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { sharedRule } from "../../model/subcommand.ts";

const SYSTEM_FOLDERS = "/|/usr|/var|/etc|/home|/bin|/lib|/proc|/dev|/sys";

export const disablesProtection = sharedRule({
  id: "system.disable-protection",
  isRoutineInScripts: true,
  reason: "Turns off the system's security enforcement.",
  matches: ["setenforce 0", "csrutil disable"],
  ignores: ["setenforce 1", "csrutil status"],
});

export default [
  program({
    names: ["mount", "umount"],
    options: "o|options= t|types= a|all B|bind -cfilnrRvw",
    subcommands: [
      {
        id: "system.unmount",
        isRoutineInScripts: true,
        reason: "Takes a system folder away from running programs.",
        commands: `
          umount ... ${SYSTEM_FOLDERS} => --fake
          umount --all !--types => --fake
          mount ... ${SYSTEM_FOLDERS} $ --bind|-o=*bind*|-o=*remount,ro*|-o=*ro,remount* => --fake`,
        matches: ["umount -a", "umount -l /home", "mount -o remount,ro /", "mount --bind empty /etc"],
        ignores: ["umount /mnt/usb", "mount -o remount,rw /", "mount --bind /dev /mnt/dev"],
      },
    ],
  }),
  program({
    names: words(`efibootmgr flashrom nvram fastboot heimdall bootctl update-initramfs mtd st-flash esptool
      esptool.py nrfjprog setenforce aa-teardown aa-disable apparmor_parser auditctl mokutil sbctl csrutil spctl
      fdesetup`),
    subcommands: [
      {
        id: "system.firmware",
        isRoutineInScripts: true,
        reason: "Erases firmware or boot data: it may not start again.",
        commands: `
          efibootmgr -B|--delete-bootnum|-O|--delete-bootorder
          flashrom -w|--write|-E|--erase
          nvram -c
          heimdall flash
          bootctl remove
          update-initramfs -d -k=all
          mtd erase|write
          st-flash erase
          esptool|esptool.py erase_flash|erase-flash
          nrfjprog --eraseall|--recover
          fastboot -w
          fastboot ... erase|format|flash|flashall|unlock`,
        matches: ["efibootmgr -b 0001 -B", "flashrom -p internal -w bios.rom", "fastboot erase userdata"],
        ignores: ["efibootmgr -v", "flashrom -p internal -r bios.rom", "fastboot devices"],
      },
      disablesProtection(`
        setenforce 0|permissive
        aa-teardown
        aa-disable *
        apparmor_parser -R|--remove
        auditctl -D|-e=0
        mokutil --disable-validation|--reset
        sbctl reset
        csrutil|fdesetup ... disable
        spctl --master-disable|--global-disable`),
    ],
  }),
];
