import { family } from "../model/program.ts";
import { rule } from "../model/rule.ts";
import { type Call, command } from "../syntax/command.ts";
import { hasArgument } from "./operands.ts";

const PACKAGE_MANAGERS = "npm|pnpm|bun|apt|apt-get|dpkg";

const removesSecondlook = (call: Call) =>
  hasArgument(call, "secondlook") &&
  (call.flags.has("r", "P", "remove", "purge") ||
    hasArgument(call, "un", "uninstall", "rm", "remove", "purge", "autopurge"));

export default [
  family(`secondlook secondlook.js ${PACKAGE_MANAGERS}`, () => {
    const secondlook = command("secondlook|secondlook.js", "system-root= h|help");
    return [
      rule({
        id: "self.pass",
        on: secondlook.sub("allow", "once="),
        verdict: "ask",
        guardsSelf: true,
        reason: "Lets a line past secondlook's checks.",
        matches: [
          "secondlook allow --once 'make wipe'",
          "npx secondlook --system-root /x allow --once=reboot",
          "secondlook allow --last --always",
        ],
        ignores: ["secondlook allow --help", "secondlook check allow"],
      }),
      rule({
        id: "self.purge",
        on: secondlook.sub("undo", "purge"),
        when: ({ flags }) => flags.has("purge"),
        verdict: "ask",
        guardsSelf: true,
        reason: "Deletes every copy that secondlook undo could put back.",
        matches: ["secondlook undo --purge"],
        ignores: ["secondlook undo", "secondlook undo 3f9a1c", "secondlook undo --list --json"],
      }),
      rule({
        id: "self.setup",
        on: [secondlook.sub("install|uninstall"), secondlook.sub("policy init")],
        when: ({ flags }) => !flags.has("dry-run"),
        verdict: "ask",
        guardsSelf: true,
        reason: "Changes where and how secondlook guards you.",
        matches: ["secondlook uninstall", "sudo secondlook install --system --fail-open"],
        ignores: ["secondlook uninstall --dry-run", "secondlook policy check", "secondlook doctor"],
      }),
      rule({
        id: "self.remove",
        on: command(PACKAGE_MANAGERS),
        when: removesSecondlook,
        verdict: "ask",
        guardsSelf: true,
        reason: "Removes secondlook.",
        matches: ["npm uninstall -g secondlook", "sudo apt purge secondlook", "sudo dpkg -r secondlook"],
        ignores: ["npm install -g secondlook", "npm uninstall left-pad"],
      }),
    ];
  }),
];
