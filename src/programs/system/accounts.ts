import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { replaceSubcommand, withFlag } from "../../model/suggest.ts";
import { command } from "../../syntax/command.ts";
import { hasOperand, hasOperands, namesOperands } from "../operands.ts";

const ADMIN_GROUP = /^(?:sudo|wheel|admin)$/;

export const accountRules = family(
  "crontab userdel deluser groupdel delgroup homectl usermod gpasswd passwd gpg gpg2",
  () => {
    const crontab = command("crontab", "u= r l e i");
    const usermod = command("usermod", "G|groups= a|append r|remove L|lock s|shell=");
    return [
      rule({
        id: "system.crontab-remove",
        on: crontab,
        when: (call) => (call.flags.has("r") && !call.flags.has("i")) || hasOperand(call, /^\/dev\/null$/),
        verdict: "ask",
        reason: "Deletes all scheduled jobs; -e is the key next to -r.",
        suggest: (call) =>
          replaceSubcommand(call, `${call.flags.has("u") ? `-u ${call.flags.value("u")?.source} ` : ""}-e`),
        matches: ["crontab -r", "crontab -u www-data -r"],
        ignores: ["crontab -e", "crontab -l"],
      }),
      rule({
        id: "system.crontab-replace",
        on: crontab,
        when: ({ invocation, operands, flags }) =>
          invocation.stdin?.text !== undefined &&
          !flags.has("l", "e", "r") &&
          operands.every(({ text }) => text === "-"),
        verdict: "ask",
        reason: "Replaces all scheduled jobs instead of adding one.",
        advice: "Put the output of crontab -l in front.",
        matches: ["echo '0 * * * * backup' | crontab -"],
        ignores: ["(crontab -l; echo '0 * * * * backup') | crontab -", "crontab jobs.txt"],
      }),
      rule({
        id: "system.delete-account",
        isRoutineInScripts: true,
        on: [command("userdel|deluser|groupdel|delgroup"), command("homectl").sub("remove")],
        when: (call) => call.operands.length === 1,
        verdict: "ask",
        reason: "Deletes a user or group, and perhaps a home folder.",
        detail: namesOperands,
        matches: ["userdel -r deploy", "deluser --remove-home deploy", "groupdel staff"],
        ignores: ["deluser deploy docker"],
      }),
      rule({
        id: "slip.replace-groups",
        isRoutineInScripts: true,
        on: usermod,
        when: ({ flags }) => flags.has("groups") && !flags.has("append", "remove"),
        verdict: "ask",
        reason: "Takes the user out of every other group, sudo too.",
        suggest: (call) => withFlag(call, "-a"),
        matches: ["usermod -G docker dev"],
        ignores: ["usermod -aG docker dev"],
      }),
      rule({
        id: "system.account-access",
        isRoutineInScripts: true,
        on: [usermod, command("passwd|gpasswd|deluser", "d|delete l|L|lock")],
        when(call) {
          const { flags, invocation } = call;
          if (invocation.program === "deluser") return call.operands.length > 1 && hasOperand(call, ADMIN_GROUP);
          if (invocation.program === "gpasswd") return flags.has("delete") && hasOperand(call, ADMIN_GROUP);
          return flags.has("delete") || (flags.has("lock", "shell") && hasOperand(call, /^root$/));
        },
        verdict: "ask",
        reason: "Removes a password, or an administrator's way in.",
        matches: ["passwd -d root", "passwd -l root", "gpasswd -d dev sudo", "deluser dev sudo"],
        ignores: ["passwd", "gpasswd -d dev docker", "usermod -s /bin/zsh dev"],
      }),
      rule({
        id: "secrets.delete-key",
        on: command("gpg|gpg2"),
        when: (call) =>
          hasOperands(call) &&
          call.flags.all.some(({ spelling }) => spelling.startsWith("delete-secret")) &&
          !call.flags.has("dry-run"),
        verdict: "ask",
        reason: "Deletes a private key, and access to all it encrypted.",
        matches: ["gpg --delete-secret-keys ABCD1234"],
        ignores: ["gpg --delete-keys ABCD1234"],
      }),
    ];
  },
);
