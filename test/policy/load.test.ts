import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findPlaces } from "../../src/base/os/places.ts";
import { loadPolicy } from "../../src/policy/load.ts";
import { DEFAULT_POLICY, withProfile } from "../../src/policy/policy.ts";
import { describeProblem } from "../../src/policy/problem.ts";
import { guarded } from "../support/guard.ts";
import { type PolicyTexts, withPolicy } from "../support/policy.ts";

function load(texts: PolicyTexts) {
  const box = withPolicy(texts);
  return loadPolicy(box.places, box.project);
}

test("with no file, no HOME and no cwd, the defaults hold", async () => {
  const { systemRoot } = withPolicy({});
  expect(await loadPolicy(findPlaces({}, systemRoot), "")).toEqual(DEFAULT_POLICY);
});

test("a user's settings replace the system's, and lists of denied commands add up", async () => {
  const policy = await load({ system: 'profile = "strict"\ndeny = ["a"]', user: 'profile = "default"\ndeny = ["b"]' });
  expect(policy).toMatchObject({ profile: "default", deny: ["a", "b"], problems: [] });
});

test("a file saved with a BOM, CRLF, capitals and stray spaces reads like a clean one", async () => {
  const user =
    '\ufeffProfile = " Strict "\r\n\r\nAllow-Only = [ " git ", ]\r\n[Rules]\r\ngit.clean-force = "BLOCK"\r\n"docker.*" = "ask"';
  const policy = await load({ user });
  expect(policy).toMatchObject({ profile: "strict", allowOnly: ["git"], problems: [] });
  expect(policy.layers[0].rules).toEqual({ "git.clean-force": "block", docker: "ask" });
});

describe("a mistake names its line and a likely fix", () => {
  test.each([
    ['\nprofil = "strict"', ':2: unknown key "profil". Did you mean "profile"?'],
    ['profile = "readonly"', ':1: "profile" cannot be "readonly". Did you mean "read-only"?'],
    ["profile = strict", "Put the value in quotes"],
    ["profile = “strict”", "curly quotes"],
    ["observe = True", "true or false"],
    ['observe = "true"', "without quotes"],
    ["profile: strict", "Write key = value."],
    ['deny = "git, npm"', 'Write it as a list, such as ["a", "b"].'],
    ['deny = ["git, npm"]', "give each its own quotes"],
    ['sandbox = "$HOME/x"', "write ~ for the home folder"],
    ['sandbox = "src"', "must start with / or ~/"],
    ["version = 2", "Use 1."],
    ["observe = true\nobserve = false", "Keep only one"],
    ['[rules]\ngit = "ask"\nprofile = "strict"', ':3: "profile" has fallen into the table above it'],
    ['[rules]\n"git.clean-force" = "deny"', ':2: "git.clean-force" cannot be "deny". Use "allow" or "ask" or "block".'],
    ['[protect]\npath = "x"', "a table headed [[protect]]"],
    ['[[protect]]\npath = "x"\n\n[[protect]]\npth = "y"', ':5: unknown key "pth". Did you mean "path"?'],
    ['[[custom]]\nid = "x"\nprogram = "x"', ':1: "reason" is missing'],
    ['[[exception]]\ncwd = "/x"', "needs a rule, a command or a path"],
    [Buffer.from('\ufeffprofile = "strict"', "utf16le"), "Save it as UTF-8"],
  ])("mistake %#", async (user, expected) => {
    const { problems } = await load({ user });
    expect(describeProblem(problems[0])).toMatch(/policy\.toml/);
    expect(describeProblem(problems[0])).toContain(expected);
  });
});

test("the rest of a file with a mistake still tightens, but does not loosen", async () => {
  const policy = await load({ user: 'profil = "x"\ndeny = ["sudo"]\nobserve = true\n[[exception]]\nrule = "git"' });
  expect(policy).toMatchObject({
    deny: ["sudo"],
    observe: false,
    layers: [{ mayLoosen: false, exception: undefined }],
  });
});

test.each(['[judge]\nbackend = "ollama"\nmodle = "x"', '[judge]\nbackend = "ollama'])(
  "a mistake that hides the judge's table does not fall back to the default model: %s",
  async (user) => expect((await load({ user })).judge).toBe("broken"),
);

describe("a lock", () => {
  const system =
    'locked = true\nprofile = "read-only"\nkill_switch = true\nallow_only = ["git", "ls"]\nsandbox = "~/project"';

  test.each([
    'profile = "strict"',
    "kill_switch = false",
    "observe = true",
    "audit = false",
    'allow_only = ["git", "rm"]',
    'sandbox = "~"',
    'sandbox = "~/project/.."',
    'read_only_extra = ["rm"]',
    '[[exception]]\nrule = "git"',
    '[rules]\ngit = "allow"',
    '[targets]\ndisposable = ["*"]',
  ])("ignores %s, and says so", async (user) => {
    const policy = await load({ system, user: `locked = false\n${user}` });
    expect(policy).toMatchObject({ locked: true, profile: "read-only", killSwitch: true, observe: false, audit: true });
    expect(policy).toMatchObject({
      allowOnly: ["git", "ls"],
      readOnlyExtra: [],
      targets: { disposable: [] },
      sandbox: expect.stringMatching(/project$/),
    });
    expect(policy.problems).toMatchObject([
      { message: expect.stringContaining("is locked"), line: expect.any(Number) },
    ]);
  });

  test("lets a user tighten", async () => {
    const policy = await load({ system, user: 'allow_only = ["git status"]\nsandbox = "~/project/src"' });
    expect(policy).toMatchObject({ allowOnly: ["git status"], sandbox: expect.stringMatching(/src$/), problems: [] });
  });

  test.each(["locked = true\nprofile = ", "lockd = true", 'locked = "yes"', "[rules]\nlocked = true"])(
    "survives a broken system file: %s",
    async (broken) =>
      expect(await load({ system: broken, user: "observe = true" })).toMatchObject({ locked: true, observe: false }),
  );

  test("holds when the system's file is a dangling link", async () => {
    const box = withPolicy({ user: "observe = true" });
    mkdirSync(`${box.systemRoot}/etc/secondlook`, { recursive: true });
    symlinkSync("/gone/policy.toml", `${box.systemRoot}/etc/secondlook/policy.toml`);
    const { observe, problems } = await loadPolicy(box.places, box.project);
    expect(observe).toBe(false);
    expect(problems[0].message).toContain("a link to /gone/policy.toml, which does not exist");
  });

  test("holds against --profile", async () => {
    expect(withProfile(await load({ system }), "default").profile).toBe("read-only");
    expect(withProfile(await load({ user: 'profile = "strict"' }), "default").profile).toBe("default");
  });
});

test.each([
  [{}, true],
  [{ user: "undo = false" }, false],
  [{ user: "undo = no" }, false],
  [{ system: "undo = false", user: "undo = true" }, true],
  [{ system: "locked = true\nundo = false", user: "undo = true" }, false],
  [{ system: "locked = true", user: "undo = false" }, false],
  [{ project: "undo = false" }, true],
])("%j keeps copies: %s", async (texts, undo) => expect((await load(texts)).undo).toBe(undo));

test("targets and handlers add up, and a project adds only production", async () => {
  const text = (name: string) =>
    `[targets]\nproduction = ["${name}"]\ndisposable = ["${name}-*"]\n[[handler]]\ncommand = "${name}"`;
  const policy = await load({ system: text("a"), user: text("b"), project: text("c") });
  expect(policy.targets).toEqual({ production: ["a", "b", "c"], disposable: ["a-*", "b-*"] });
  expect(policy.handlers).toEqual(["a", "b"]);
  expect(policy.problems.map(({ message }) => message)).toEqual([
    'a project cannot set "handler"',
    '"disposable" is ignored, as a project can only raise verdicts',
  ]);
});

describe("a project's file", () => {
  test("cannot set a profile, a mode, an exception or the judge", async () => {
    const project =
      'profile = "read-only"\nkill_switch = true\nobserve = true\nlocked = true\n[judge]\ncommand = "x"\n[[exception]]\nrule = "git"';
    const { layers, problems, ...settings } = await load({ project });
    expect(DEFAULT_POLICY).toMatchObject(settings);
    expect(layers).toMatchObject([{ mayLoosen: false, exception: undefined }]);
    expect(problems.map(({ line }) => line)).toEqual([1, 2, 3, 4, 5, 7]);
  });

  test("counts in every folder below it", async () => {
    const box = withPolicy({ project: '[rules]\ngit = "block"' });
    box.write("a/.secondlook.toml", "");
    expect((await loadPolicy(box.places, `${box.project}/a/deleted`)).layers).toHaveLength(2);
  });

  test.each<[string, (path: string, secret: string) => unknown]>([
    ["pipe", (path) => execFileSync("mkfifo", [path])],
    ["folder", (path) => mkdirSync(path)],
    ["link to a private file", (path, secret) => symlinkSync(secret, path)],
  ])("is not read if it is a %s", async (_, make) => {
    const box = withPolicy({});
    make(`${box.project}/.secondlook.toml`, box.write(`${box.home}/private`, "hunter2 = 1"));
    const { problems } = await loadPolicy(box.places, box.project);
    expect(problems).toMatchObject([{ message: expect.stringContaining("regular file") }]);
  });

  test.each([
    ["#".repeat(100_000), "larger than 32 KiB"],
    [`a = ${"[".repeat(20_000)}`, "nested"],
    [`${"a.".repeat(15_000)}a = 1`, ""],
    ["__proto__.observe = true", "unsafe"],
    ['"\\u001b[2J" = 1', '"?[2j"'],
    ['[[protect]]\npath = "x"\nreason = "\\u001b[2J"', "plain text"],
  ])("gets a short, plain note for hostile content %#", async (project, expected) => {
    const policy = await load({ project });
    expect(describeProblem(policy.problems[0])).toContain(expected);
    expect(describeProblem(policy.problems[0])).toMatch(/^[ -~]{1,900}$/);
    expect(policy.observe).toBe(false);
  });
});

test.each([
  ['blacklist = ["sudo"]', '"deny"'],
  ['allow = ["ls"]', "[[exception]]"],
  ['protected_paths = ["~/a"]', "[[protect]]"],
  ['mode = "observe"', "observe = true"],
  ['[policy]\nprofile = "strict"', "Remove that heading"],
  ['[[rules]]\nid = "a"', "[[custom]]"],
])("a guess such as %j is pointed to the real setting", async (user, fix) => {
  expect((await guarded({ user }).judge("ls")).message).toContain(fix);
});

test("a short id with swapped letters is traced to its family", async () => {
  const { message } = await guarded({ user: '[rules]\ngti = "block"' }).judge("git reset --hard");
  expect(message).toContain('Did you mean "git"?');
});
