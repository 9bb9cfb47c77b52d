import { readdirSync } from "node:fs";
import { readSettings } from "@secondlook/protocol/settings";
import { runCli } from "../../support/run.ts";
import { sandbox } from "../../support/sandbox.ts";

/** A sandbox with the names of the terminal's folders. */
export function machine() {
  const box = sandbox();
  const system = (parent: string) => `${box.systemRoot}${parent}/secure-terminal.d`;
  return {
    ...box,
    vendor: system("/usr/lib"),
    etc: system("/etc"),
    local: system("/usr/local/etc"),
    user: `${box.home}/.config/secure-terminal.d`,
    apparmor: `${box.systemRoot}/etc/apparmor.d`,
    handler: `${box.home}/.local/share/secondlook/bin/secondlook-rules`,
    cli: (...args: string[]) => runCli(box, args),
    settings: () => readSettings(box.places),
    tree: () => readdirSync(box.base, { recursive: true }).sort(),
  };
}
