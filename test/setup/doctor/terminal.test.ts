import { appendFileSync, chmodSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { examine } from "../../../src/setup/doctor/examine.ts";
import { handlerPath } from "../../../src/setup/executables.ts";
import { CLI, runIn } from "../../support/run.ts";
import { machine } from "../terminal/support.ts";

type Machine = ReturnType<typeof machine>;

async function diagnosis(box: Machine) {
  const { stdout, exitCode } = await box.cli("doctor");
  expect(exitCode).toBe(1);
  expect(stdout).toContain("Fix: ");
  return stdout;
}

test("a fresh install is healthy, and the test call leaves no log", async () => {
  const box = machine();
  await box.cli("install");
  const before = box.tree();
  const { stdout, exitCode } = await box.cli("doctor");
  expect(stdout).toMatch(/is blocked; a harmless line takes \d+ ms.*No problems found/s);
  expect(exitCode).toBe(0);
  expect(box.tree()).toEqual(before);
});

test("the hook is made to start git, the model and each custom handler", async () => {
  const box = machine();
  const replying = (name: string) => box.write(name, `#!/bin/sh\ncat >/dev/null; echo '{"verdict":"allow"}'`, 0o755);
  const policy = `[judge]\ncommand = "${replying("model")}"\n[[handler]]\ncommand = "${replying("mine")}"`;
  box.write(`${box.home}/.config/secondlook/policy.toml`, policy);
  await box.cli("install", "--judge");
  expect((await box.cli("doctor")).stdout).toMatch(/look-up asks git.*the model and each custom handler.*No problems/s);
  box.write("model", "#!/bin/sh\necho Out of credit >&2; exit 1");
  expect(await diagnosis(box)).toMatch(/AI judge failed: model: Out of credit/);
});

test("no install at all is a problem", async () => {
  const { places, project } = machine();
  const [first] = await examine({ places, env: {}, cwd: project });
  expect(first).toMatchObject({ status: "fail", fix: expect.stringContaining("secondlook install") });
});

test.each([
  ["etc", "lock=command_hook", /command_hook is locked by .*99.conf:1/],
  ["etc", "lock=command_hook_timeout # ours", /trailing comment/],
  ["user", "command_hook=", /overridden by .*99.conf:1.*command_hook is not set/s],
  ["user", "command_hook=/bin/cat", /is \/bin\/cat, not secondlook/],
  ["user", "command_hook=~/bin/secondlook-rules", /expands neither ~/],
  ["user", "command_hook='/bin/secondlook-rules", /unclosed quote/],
  ["user", "command_hook_on_error=allow", /command_hook_on_error is overridden/],
  ["user", "command_hook_on_error=block # closed", /trailing comment.*means allow/],
  ["user", 'command_hook_on_error="block"', /not understood.*means allow/],
  ["user", "command_hook_transcript=ask", /command_hook_transcript=ask .*means none/],
  ["user", "command_hook_timeout=2.5", /whole seconds/],
  ["user", "\ufeffcommand_hook_timeout=5", /byte order mark/],
  ["user", Buffer.from("\ufeffcommand_hook_timeout=5", "utf16le"), /not UTF-8/],
  ["user", "Command_Hook_Timeout=5", /99.conf:1: the terminal ignores/],
  ["user", "\r\ncommand_hook_timeout: 5", /99.conf:2: the terminal ignores/],
  ["user", 'command_hook="/bin/secondlook-rules --profile strict"', /remove the quotes/],
  ["user", "tui=true", /tui=true no typed line/],
] as const)("finds in the %s folder: %j", async (folder, content, report) => {
  const box = machine();
  const hook = `command_hook=${handlerPath("rules")} --system-root ${box.systemRoot}`;
  box.write(`${box.user}/50_user.conf`, `${hook}\ncommand_hook_on_error=block`);
  box.write(`${box[folder]}/99.conf`, content);
  expect(await diagnosis(box)).toMatch(report);
});

test.each([
  ["is missing", (box: Machine) => rmSync(box.handler)],
  ["is not executable", (box: Machine) => chmodSync(box.handler, 0o644)],
  ["is stale", (box: Machine) => appendFileSync(box.handler, "\n")],
  ["test call failed", (box: Machine) => box.write(box.handler, "#!/bin/sh\n")],
  ["is let through", (box: Machine) => box.write(box.handler, `#!/bin/sh\necho '{"verdict":"allow"}'`)],
])("a handler that is harmed (%s) is found, and install mends it", async (report, harm) => {
  const box = machine();
  await box.cli("install");
  harm(box);
  expect(await diagnosis(box)).toContain(report);
  await box.cli("install");
  expect((await box.cli("doctor")).exitCode).toBe(0);
});

test("finds an AppArmor profile that came after the install", async () => {
  const box = machine();
  await box.cli("install");
  box.write(`${box.apparmor}/secure-terminal`, "profile secure-terminal {}");
  expect(await diagnosis(box)).toContain(`${box.handler} Ux,`);
  box.write(`${box.apparmor}/local/secure-terminal`, `${box.handler} Ux,`);
  expect((await box.cli("doctor")).exitCode).toBe(0);
});

test.each([
  ['profile = "strikt"', /policy.toml:1: .*strict/],
  ["observe = true", /Observe mode is on/],
])("finds the policy %j", async (policy, report) => {
  const box = machine();
  await box.cli("install");
  box.write(`${box.home}/.config/secondlook/policy.toml`, policy);
  expect(await diagnosis(box)).toMatch(report);
});

test("finds a drop-in whose name the terminal passes over", async () => {
  const box = machine();
  box.write(`${box.vendor}/30_defaults.conf`, "");
  box.write(`${box.user}/hook.conf.txt`, "command_hook=/usr/bin/secondlook-rules");
  expect(await diagnosis(box)).toMatch(/ignores .*hook.conf.txt/);
});

test("works in a folder that has been deleted", async () => {
  const box = machine();
  await box.cli("install");
  const doctor = [process.execPath, CLI, "--system-root", box.systemRoot, "doctor"];
  const { stdout } = await runIn(box, "/bin/sh", ["-c", 'rmdir "$PWD" && exec "$@"', "sh", ...doctor]);
  expect(stdout).toContain("No problems found.");
});

test("warns that passwords cannot be told apart with no transcript", async () => {
  const box = machine();
  await box.cli("install");
  box.write(`${box.user}/95_mine.conf`, "command_hook_transcript=none");
  expect((await box.cli("doctor")).stdout).toMatch(/warn .*refuse your passwords.*No problems found/s);
});
