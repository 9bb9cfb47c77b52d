import { type Call, program } from "../../shell/command.ts";
import { group, rule } from "../rule.ts";
import { hasOperand } from "../words.ts";

const PACKAGE_MANAGERS = "npm|pnpm|bun|apt|apt-get|dpkg";

const removesSecondlook = (call: Call) =>
  hasOperand(call, /^secondlook$/) &&
  (call.flags.has("r", "P", "remove", "purge") || hasOperand(call, /^(?:un|uninstall|rm|remove|purge|autopurge)$/));

export const selfRules = group(`secondlook secondlook.js ${PACKAGE_MANAGERS}`, () => {
  const secondlook = program("secondlook|secondlook.js", "system-root= h|help");
  return [
    rule({
      id: "self.pass",
      on: secondlook.sub("allow", "once="),
      verdict: "ask",
      reason: "Lets a line past secondlook's checks, once.",
      matches: ["secondlook allow --once 'make wipe'", "npx secondlook --system-root /x allow --once=reboot"],
      ignores: ["secondlook allow --help", "secondlook check allow"],
    }),
    rule({
      id: "self.setup",
      on: [secondlook.sub("install|uninstall"), secondlook.sub("policy init")],
      when: ({ flags }) => !flags.has("dry-run"),
      verdict: "ask",
      reason: "Changes where and how secondlook guards you.",
      matches: ["secondlook uninstall", "sudo secondlook install --system --fail-open"],
      ignores: ["secondlook uninstall --dry-run", "secondlook policy check", "secondlook doctor"],
    }),
    rule({
      id: "self.remove",
      on: program(PACKAGE_MANAGERS),
      when: removesSecondlook,
      verdict: "ask",
      reason: "Removes secondlook.",
      matches: ["npm uninstall -g secondlook", "sudo apt purge secondlook", "sudo dpkg -r secondlook"],
      ignores: ["npm install -g secondlook", "npm uninstall left-pad"],
    }),
  ];
});
