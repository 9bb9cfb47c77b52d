import { describe, expect, test } from "vitest";
import { hooked, WITH_ENV } from "./support.ts";

const AT_HOME = { ...WITH_ENV, home: { "Documents/thesis.md": "the only copy\n" } };
const ASKS = expect.stringMatching(/^ask /);

describe("Codex", () => {
  /** `recorded` is the call as its transcript has it. */
  async function outcome(box, command: string, recorded?: object, cwd = box.project) {
    const call = { type: "function_call", call_id: "call_1", arguments: JSON.stringify({ cmd: command, ...recorded }) };
    const records = [{ cwd: box.project }, recorded && call].map((payload) => JSON.stringify({ payload }));
    const transcript_path = box.write(`${box.base}/rollout.jsonl`, records.join("\n"));
    const payload = {
      turn_id: "t",
      cwd,
      tool_name: "Bash",
      tool_input: { command },
      tool_use_id: "call_1",
    };
    return (await box.send("codex", { ...payload, transcript_path })).outcome;
  }

  test("a folder that the payload withholds is taken from the transcript", async () => {
    const box = hooked(AT_HOME);
    expect(await outcome(box, "rm -rf Documents", {})).toBe("allow");
    for (const workdir of [box.home, ".."]) expect(await outcome(box, "rm -rf Documents", { workdir })).toEqual(ASKS);
  });

  test("a relative folder that the payload already has is not entered twice", async () => {
    const box = hooked(AT_HOME);
    expect(await outcome(box, "rm -rf Documents", { workdir: ".." }, box.home)).toEqual(ASKS);
  });

  test.each([
    ["0.177.4", 'exec_command({ cmd: "git reset --hard", workdir })', "allow"],
    ["1.2.0", "", "allow"],
    ["0.154.0", 'exec_command({ cmd: "git reset --hard" })', "allow"],
    ["0.154.0", 'exec_command({ cmd: "git reset --hard", workdir })', ASKS],
    ["0.99.0", "", ASKS],
  ])("under %s, a clean tree's reset from the script %j", async (cli_version, input, want) => {
    const box = hooked(WITH_ENV);
    const records = [
      { cwd: box.project, cli_version },
      input && { type: "custom_tool_call", call_id: "call_1", input },
    ];
    const transcript_path = box.write(
      `${box.base}/rollout.jsonl`,
      records.map((payload) => JSON.stringify({ payload })).join("\n"),
    );
    const call = { tool_name: "Bash", tool_input: { command: "git reset --hard" }, tool_use_id: "exec-8ecfbee9" };
    expect((await box.send("codex", { ...call, cwd: box.project, transcript_path })).outcome).toEqual(want);
  });

  test("without it, a clean tree spares only a line that names its folder", async () => {
    const box = hooked(WITH_ENV);
    expect(await outcome(box, "git reset --hard", {})).toBe("allow");
    expect(await outcome(box, "git reset --hard")).toEqual(ASKS);
    expect(await outcome(box, "cd ~/project && git reset --hard")).toBe("allow");
  });
});

describe("OpenHands", () => {
  const session =
    (box, session_id: string | null = "s") =>
    async (command: string, more = {}) => {
      const payload = { session_id, working_dir: box.project, tool_name: "terminal", tool_input: { command, ...more } };
      return (await box.send("openhands", payload)).outcome;
    };

  test("a cd lasts for its own session, until the shell is reset", async () => {
    const box = hooked(AT_HOME);
    const type = session(box);
    await type("cd ~");
    await type("ls");
    expect(await type("rm -rf Documents")).toEqual(ASKS);
    expect(await session(box, "other")("rm -rf Documents")).toBe("allow");
    await type("", { reset: true });
    expect(await type("rm -rf Documents")).toBe("allow");
  });

  test.each(["(cd ~)", "cd ~ && git push -f", "bash -c 'cd ~'"])("%j leaves it where it was", async (line) => {
    const type = session(hooked(AT_HOME));
    await type(line);
    expect([await type("rm -rf Documents"), await type("git reset --hard")]).toEqual(["allow", "allow"]);
  });

  test("a cd that fails leaves it in the folder before", async () => {
    const type = session(hooked(AT_HOME));
    for (const line of ["cd ..", "cd missing", "ls", "cd absent"]) await type(line);
    expect(await type("rm -rf Documents")).toEqual(ASKS);
  });

  test("a folder that cannot be followed spares nothing, until a cd names it again", async () => {
    const box = hooked(WITH_ENV);
    const type = session(box);
    await type('cd "$(mktemp -d)"');
    expect(await type("git reset --hard")).toEqual(ASKS);
    await type("cd ~/project && ls");
    expect(await type("git reset --hard")).toBe("allow");
    expect(await type("git reset --hard", { is_input: true })).toEqual(ASKS);
    expect(await session(box, null)("git reset --hard")).toEqual(ASKS);
  });
});
