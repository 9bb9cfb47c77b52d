import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { command } from "../../syntax/command.ts";
import { hasOperand } from "../operands.ts";

export const machineRules = family(
  "efibootmgr flashrom nvram fastboot setenforce aa-teardown csrutil spctl mount umount",
  () => [
    rule({
      id: "system.firmware",
      isRoutineInScripts: true,
      on: command("efibootmgr|flashrom|nvram|fastboot", "p|programmer="),
      when(call) {
        const { flags, invocation } = call;
        if (invocation.program === "efibootmgr") return flags.has("B", "delete-bootnum", "O", "delete-bootorder");
        if (invocation.program === "flashrom") return flags.has("w", "write", "E", "erase");
        return invocation.program === "nvram"
          ? flags.has("c")
          : flags.has("w") || hasOperand(call, /^(?:erase|format|flash|flashall|unlock)$/);
      },
      verdict: "ask",
      reason: "Erases firmware or boot data: it may not start again.",
      matches: ["efibootmgr -b 0001 -B", "flashrom -p internal -w bios.rom", "fastboot erase userdata"],
      ignores: ["efibootmgr -v", "flashrom -p internal -r bios.rom", "fastboot devices"],
    }),
    rule({
      id: "system.disable-protection",
      isRoutineInScripts: true,
      on: command("setenforce|aa-teardown|csrutil|spctl"),
      when: (call) =>
        (call.invocation.program === "aa-teardown" && !call.flags.has("h")) ||
        call.flags.has("master-disable") ||
        hasOperand(call, /^(?:0|permissive|disable)$/i),
      verdict: "ask",
      reason: "Turns off the system's security enforcement.",
      matches: ["setenforce 0", "csrutil disable"],
      ignores: ["setenforce 1", "csrutil status"],
    }),
    rule({
      id: "system.unmount",
      isRoutineInScripts: true,
      on: command("mount|umount", "o|options= t|types= a|all"),
      when(call) {
        const { flags, operands, invocation } = call;
        const isVital = /^\/(?:usr|var|etc|home|bin|lib|proc|dev|sys)?$/.test(operands.at(-1)?.text ?? "");
        if (invocation.program === "umount") return isVital || (flags.has("all") && !flags.has("types"));
        return (
          isVital &&
          (flags.has("bind", "B") ||
            flags.values("options").some(({ text }) => /\bbind\b|remount,ro\b|\bro,remount/.test(text)))
        );
      },
      verdict: "ask",
      reason: "Takes a system folder away from running programs.",
      matches: ["umount -a", "umount -l /home", "mount -o remount,ro /", "mount --bind empty /etc"],
      ignores: ["umount /mnt/usb", "mount -o remount,rw /", "mount --bind /dev /mnt/dev"],
    }),
  ],
);
