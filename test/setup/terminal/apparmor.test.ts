import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { apparmorObstacle } from "../../../src/setup/terminal/apparmor.ts";
import { machine } from "./support.ts";

function confined(localRules = "") {
  const box = machine();
  box.write(`${box.apparmor}/usr.bin.secure-terminal`, "profile secure-terminal /usr/bin/secure-terminal {\n}\n");
  box.write(`${box.apparmor}/local/secure-terminal`, localRules);
  return { ...box, starts: (path: string) => !apparmorObstacle(`${box.systemRoot}${path}`, box.places) };
}

test.each([
  ["/usr/local/bin/hook", "", true],
  ["/sbin/hook", "", true],
  ["/usr/share/secure-terminal/hooks/hook", "", true],
  ["/usr/share/secure-terminal/hooks/sub/hook", "", false],
  ["/usr/local/bin/sub/hook", "", false],
  ["/opt/hook", "/opt/hook Ux,", true],
  ["/opt/hook", "# /opt/hook Ux,", false],
  ["/opt/hook", "deny /opt/hook Ux,", false],
  ["/opt/hook", "/opt/hook r,", false],
  ["/opt/my hook", '  "/opt/my hook" rPUx, # mine\r\n', true],
  ["/home/dev/.local/bin/hook", "owner @{HOME}/** Ux,", true],
  ["/opt/a/hook", "/opt/* Ux,", false],
])("%s with the local rule %j", (path, rule, starts) => expect(confined(rule).starts(path)).toBe(starts));

test("the path counts after symlinks", () => {
  const box = confined();
  box.write(`${box.systemRoot}/usr/bin/other`, "");
  symlinkSync(box.write(`${box.systemRoot}/opt/hook`, ""), `${box.systemRoot}/usr/bin/hook`);
  expect(box.starts("/usr/bin/hook")).toBe(false);
});

test.each([
  ["/sys/module/apparmor/parameters/enabled", "N\n"],
  ["/etc/apparmor.d/disable/usr.bin.secure-terminal", ""],
  ["/etc/apparmor.d/usr.bin.secure-terminal", "profile secure-terminal flags=(complain) {}"],
])("nothing is in the way given %s", (file, content) => {
  const box = confined();
  box.write(`${box.systemRoot}${file}`, content);
  expect(box.starts("/opt/hook")).toBe(true);
});
