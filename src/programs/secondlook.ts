import { program } from "../model/program.ts";
import { rule } from "../model/rule.ts";
import { firstOperand } from "./operands.ts";

export default program({
  names: ["secondlook", "secondlook.js"],
  options: "system-root= h|help",
  // What `undo` replaces, it keeps a copy of itself.
  isComplete: (call) => !["mcp", "conform"].includes(firstOperand(call)),
  rules: (secondlook) => [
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
  ],
});
