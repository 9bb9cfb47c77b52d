import { program } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { overwrites, sharedRule } from "../../model/subcommand.ts";
import { replaceSubcommand, withFlag } from "../../model/suggest.ts";
import { scriptOrStdin } from "../code-sources.ts";
import { hasOperand } from "../operands.ts";
import { locksOut } from "../shared-rules.ts";

const ADMIN_GROUPS = "sudo|wheel|admin";

const removesWayIn = sharedRule({
  id: "system.account-access",
  isRoutineInScripts: true,
  reason: "Removes a password, or an administrator's way in.",
  matches: ["passwd -d root", "passwd -l root", "gpasswd -d dev sudo", "deluser dev sudo"],
  ignores: ["passwd", "gpasswd -d dev docker", "usermod -s /bin/zsh dev"],
});

export default [
  program({
    names: ["crontab"],
    options: "u=",
    // What is piped in is mostly the old table and a line more.
    subcommands: [
      overwrites(({ flags, operands }) => !flags.has("l", "e", "T") && operands.some(({ text }) => text !== "-")),
    ],
    runs: (call) => (call.flags.has("l", "e", "r") ? [] : scriptOrStdin("other", call.operands)),
    rules: () => [
      rule({
        id: "system.crontab-remove",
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
    ],
  }),
  program({
    names: ["chsh"],
    options: "s|shell=",
    subcommands: [locksOut("* $ --shell=*nologin|--shell=*false", "* root --shell=*nologin|--shell=*false")],
  }),
  program({
    names: ["usermod"],
    options: "G|groups= a|append r|remove L|lock s|shell= e|expiredate=",
    subcommands: [
      {
        id: "slip.replace-groups",
        isRoutineInScripts: true,
        reason: "Takes the user out of every other group, sudo too.",
        commands: "* --groups !--append|--remove",
        suggest: (call) => withFlag(call, "-a"),
        matches: ["usermod -G docker dev"],
        ignores: ["usermod -aG docker dev"],
      },
      removesWayIn("* --remove --groups=sudo|--groups=wheel|--groups=admin", "* root --lock|--shell|--expiredate"),
    ],
  }),
  program({
    names: ["userdel", "deluser", "groupdel", "delgroup", "homectl", "gpasswd", "passwd"],
    subcommands: [
      {
        id: "system.delete-account",
        isRoutineInScripts: true,
        reason: "Deletes a user or group, and perhaps a home folder.",
        commands: ["userdel|deluser|groupdel|delgroup * $", "homectl remove *"],
        matches: ["userdel -r deploy", "deluser --remove-home deploy", "groupdel staff"],
        ignores: ["deluser deploy docker"],
      },

      removesWayIn(`
        deluser * ${ADMIN_GROUPS}
        gpasswd * ${ADMIN_GROUPS} -d|--delete
        passwd -d|--delete
        passwd root -l|--lock`),
    ],
  }),
];
