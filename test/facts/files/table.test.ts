import { execFileSync } from "node:child_process";
import { mkdirSync, truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { type Situation, situation } from "../../support/situations.ts";

const withOwnNames = (paths: string) => Object.fromEntries(paths.split(/\s+/).map((path) => [path, `${path}\n`]));

const KEY = `-----BEGIN OPENSSH PRIVATE KEY-----\n${"made/up0".repeat(20)}\n-----END OPENSSH PRIVATE KEY-----\n`;

const PROJECT: Situation = {
  committed: {
    ...withOwnNames("src/a.ts src/b.ts docs/x.md template/a.ts .env.example"),
    ".gitignore": ".env\nnode_modules\ndist\ndata\nout\nresults\ntmp\n*.db\n",
  },
  files: {
    ...withOwnNames(`.env notes.md a.txt b.txt drafts/one.md drafts/two.md photos/1.jpg photos/2.jpg app.db
      node_modules/x/index.js dist/app.js out/app.js data/raw.csv tmp/run.json infra/main.tf infra/terraform.tfstate`),
    "src/a.ts": "edited\n",
    deploy: KEY,
  },
  home: {
    ...withOwnNames(`todo.txt .bashrc .cache/pip/wheel Documents/tax.pdf Downloads/a.zip Downloads/b.zip
      api/pom.xml api/target/reports/test.txt
      backup/gone.md tagged/blob old/node_modules/x old/dist/app.js site/build/thesis.docx`),
    "tagged/CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n",
  },
};

/** Lines are judged as previews, and never run. An outcome reads `ask delete.outside, copies 2`. */
function project(policy?: string) {
  const box = situation(PROJECT);
  if (policy) box.write(`${box.home}/.config/secondlook/policy.toml`, policy);
  async function expectOutcomes(outcomes: Record<string, string>, caller = {}) {
    for (const [line, wanted] of Object.entries(outcomes)) {
      const { verdict, findings, message = "" } = await box.judge(line, { preview: true, ...caller });
      const copies = /copy of (?:only )?(\d+) file/.exec(message.split("\n").at(-1) ?? "")?.[1];
      const outcome = [verdict, findings[0]?.rule].filter(Boolean).join(" ") + (copies ? `, copies ${copies}` : "");
      expect.soft(outcome, line).toBe(wanted);
    }
  }
  return { ...box, expectOutcomes };
}

describe("a line that is known to run here", () => {
  test("passes over what can be made again, wherever it lies", async () => {
    await project().expectOutcomes({
      "rm -rf node_modules dist out": "allow",
      "rm -rf ~/.cache/pip ~/old/node_modules ../old/dist": "allow",
      "rm -rf ~/tagged": "allow",
      "rm -rf ~/api/target": "allow",
      "find ~ -name .DS_Store -delete": "allow",
      "git clone https://example.com/a.git ~/a && make -C ~/a && rm -rf ~/a": "allow",
      "mkdir -p ~/work && cp a.txt ~/work && rm -rf ~/work": "allow",
    });
  });

  test("does not take a folder for build output by its name, or because git ignores it", async () => {
    await project().expectOutcomes({
      "rm -rf data": "allow, copies 1",
      "rm -rf tmp": "allow, copies 1",
      "rm -rf ~/site/build": "ask delete.outside, copies 1",
    });
  });

  test("passes where nothing is lost, and says so", async () => {
    const { judge, home } = project();
    mkdirSync(`${home}/empty`);
    for (const [line, why] of Object.entries({
      "rm -rf ~/missing": "does not exist",
      "rm -rf ~/empty": "would delete no file",
      "echo a > ~/.zshrc": "does not exist",
      "find . -name '*.orig' -delete": "would delete no file",
      "find docs -name '*.md' | xargs rm": "exists elsewhere",
      "cp ~/.bashrc ~/.bashrc.bak && echo a > ~/.bashrc": "exists elsewhere",
    })) {
      expect.soft(await judge(line), line).toMatchObject({ verdict: "allow", message: expect.stringContaining(why) });
    }
    expect(await judge("rm -rf docs src/b.ts")).not.toHaveProperty("message");
  });

  test("does not trust a look-up that the line, or time, may overtake", async () => {
    await project().expectOutcomes({
      "./sort.sh && rm -rf ~/missing": "ask delete.outside",
      "mv drafts ~/missing && rm -rf ~/missing": "ask delete.outside, copies 2",
      "mkdir sorted && mv photos/* sorted && rm -rf sorted": "allow, copies 2",
      "mkdir ~/m && sshfs host: ~/m && rm -rf ~/m": "ask delete.outside",
      "find ~/Documents -mtime +30 -delete": "ask delete.matches",
    });
  });

  test("asks for the only copy of secrets or state, and copies none", async () => {
    await project().expectOutcomes({
      "rm .env": "ask delete.secrets",
      "rm deploy": "ask delete.secrets",
      "rm -rf infra": "ask delete.secrets, copies 1",
      "cp .env.example .env": "ask write.secrets",
      "echo A=1 | tee .env": "ask write.secrets",
      "mv a.txt infra/terraform.tfstate": "ask write.secrets",
      "docker cp web:/app/.env .": "ask write.secrets",
      "kubectl cp web:/app/.env .env": "ask write.secrets",
      "docker cp .env web:/app/": "allow",
      "rsync -a --delete example.com:infra/ infra/": "ask delete.secrets, copies 1",
      "rsync -a --delete --exclude '*.tfstate' example.com:infra/ infra/": "allow, copies 1",
      "cp .env .env.bak-$(date +%s) && cp .env.example .env": "allow",
      "sed -i .bak s/a/b/ .env": "allow",
      "mv -i .env .env.old; cp .env.example .env": "allow",
      "echo A=1 >> .env": "allow",
      "sed -i s/a/b/ .env": "allow",
      "sed -i 's/^PORT=.*/PORT=80/' .env": "allow",
      "sed -i 's/=.*/=/' .env": "ask write.secrets",
      "sed -i.bak s/a/b/ .env": "allow",
      "mv -n .env a.txt; cp .env.example .env": "ask write.secrets",
      "cp -n .env.example .env": "allow",
      "[ -f .env ] || cp .env.example .env": "allow",
      "cp .env .env.bak && cp .env.example .env": "allow",
      "cp .env .env.bak && rm .env.bak && rm .env": "ask delete.secrets",
      "cp .env.example .env.local": "allow",
    });
  });

  test("asks where a rule does, and keeps a copy", async () => {
    await project().expectOutcomes({
      "rm -rf ~/Documents": "ask delete.outside, copies 1",
      "echo a > ~/.bashrc": "ask write.dotfile, copies 1",
      "find . -name '*.jpg' -delete": "ask delete.matches, copies 2",
      "rsync -a --delete docs/ ~/backup/": "ask delete.sync, copies 1",
      "gcc -o notes.md a.c": "ask slip.output-name, copies 1",
    });
  });

  test("asks for edits that a folder or a glob takes along", async () => {
    const { expectOutcomes, project: cwd } = project();
    execFileSync("tar", ["-cf", "../old.tar", "src"], { cwd });
    await expectOutcomes({
      "rm -f src/*.ts": "ask delete.unsaved-edits, copies 2",
      "cp template/* src/": "ask write.unsaved-edits, copies 1",
      "rsync -a template/ src/": "ask write.unsaved-edits, copies 1",
      "tar xf ../old.tar": "ask write.unsaved-edits, copies 1",
      "tar xf ../old.tar src/b.ts": "allow",
      "tar xkf ../old.tar": "allow",
      "rm src/a.ts": "allow, copies 1",
    });
  });

  test("copies any other only copy, but not one file that is named outside a repository", async () => {
    await project().expectOutcomes({
      "rm -rf drafts": "allow, copies 2",
      "rm notes.md": "allow, copies 1",
      "cp a.txt b.txt": "allow, copies 1",
      "> notes.md": "allow, copies 1",
      "mv photos/*": "allow, copies 2",
      'for f in photos/*; do mv "$f" album; done': "allow, copies 2",
      "sed -i s/a/b/ notes.md": "allow, copies 1",
      "find . -name '*.ts' -exec sed -i s/a/b/ {} +": "allow, copies 3",
      "mogrify -resize 50% photos/*.jpg": "allow, copies 2",
      "rsync -a --delete docs/ drafts/": "allow, copies 2",
      "rm ~/Downloads/*.zip": "allow, copies 2",
      "rm ~/todo.txt": "allow",
      "shred -u notes.md": "ask delete.shred",
    });
  });

  test("with no copy, asks for a folder, a glob or a database", async () => {
    await project("undo = false").expectOutcomes({
      "rm -rf drafts": "ask delete.only-copy",
      "rm *.txt": "ask delete.only-copy",
      "rm app.db": "ask delete.only-copy",
      "cp a.txt app.db": "ask write.only-copy",
      "rm notes.md": "allow",
      "cp a.txt b.txt": "allow",
      "rm -rf docs dist": "allow",
    });
    const { expectOutcomes, write } = project();
    truncateSync(write("videos/talk.mp4", ""), 200e6);
    await expectOutcomes({ "rm -rf videos": "ask delete.only-copy", "rm videos/talk.mp4": "allow" });
  });
});

test("any other line is copied and raised, and lowered only for a cache", async () => {
  await project().expectOutcomes(
    {
      "rm -rf ~/missing": "ask delete.outside",
      "rm -rf ~/.cache/pip": "allow",
      "rm -rf drafts": "allow, copies 2",
      "rm .env": "ask delete.secrets",
    },
    { audience: "terminal" },
  );
});

test("nothing to lose lowers no block, remote line, verdict of a policy or strict profile", async () => {
  await project().expectOutcomes({ "ssh example.com rm -rf /opt/missing": "ask delete.outside" });
  await project('[rules]\n"delete.outside" = "ask"').expectOutcomes({ "rm -rf ~/.cache/pip": "ask delete.outside" });
  await project('profile = "strict"').expectOutcomes({ "rm -rf ~/missing": "block delete.outside" });
});

test("a search or an archive that reaches a protected path or the guard's own files is seen", async () => {
  const { expectOutcomes, write, project: cwd } = project('[[protect]]\npath = "~/project/docs"');
  write(".claude/settings.json", "{}");
  execFileSync("tar", ["-cf", "../docs.tar", "docs"], { cwd });
  execFileSync("tar", ["-cf", "../hooks.tar", ".claude"], { cwd });
  await expectOutcomes({
    "tar xf ../docs.tar": "ask policy.protected",
    "find . -name x.md -delete": "ask policy.protected",
    "tar xf ../hooks.tar": "block self.hooks",
  });
});

describe("a message", () => {
  test("names the worst target first, and accounts for all", async () => {
    const { judge, home } = project();
    const { message } = await judge("rm -rf ~/.cache/pip ~/site ~/Downloads ~/Documents");
    expect(message?.replaceAll(home, "~")).toMatch(
      /^Deletes 4 files .* Target: ~\/Documents\..*\nAll targets: ~\/Documents, ~\/Downloads, ~\/site, ~\/\.cache\/pip\.\n/,
    );
  });

  test("shows a name as it is, but for what could steer a terminal", async () => {
    const { judge, commit, write } = project();
    commit("More", { "menu/café.ts": "a", "menu/\u202Egpj.ts": "a" });
    for (const name of ["café.ts", "\u202Egpj.ts"]) write(`menu/${name}`, "edited");
    expect((await judge("rm -r menu")).message).toMatch(/menu\/café\.ts.*menu\/\\u\{202e\}gpj\.ts/);
    expect((await judge("rm -r ~/Documents ~/$'\\e[2J'")).message).not.toContain("\x1b");
  });

  test("shows no placeholder for what a search or a program fills in", async () => {
    const { judge } = project();
    for (const line of [
      "cat list | xargs -I{} rm -rf ~/{}",
      "cat list | xargs -I{} kubectl delete ns {}",
      `python -c "c.execute('DROP TABLE ' + t)"`,
      "find /etc -name '*.conf' -exec truncate -s 0 {} +",
    ]) {
      expect
        .soft((await judge(line, { audience: "terminal", preview: true })).message, line)
        .not.toMatch(/\{\}|<computed>/);
    }
  });
});

describe("reported situations", () => {
  const papers = withOwnNames("papers-sorted/topic-0/paper-00.pdf papers-sorted/topic-1/paper-01.pdf");

  test.each([
    ["rm -rf papers-sorted", papers, /^Kept a copy of 2 files/],
    ["rm -rf tmp_bench", { "tmp_bench/main.go": "package main\n" }, /^Kept a copy of 1 file/],
  ])("%s passes with a copy", async (line, files, note) => {
    expect(await situation({ files }).judge(line)).toMatchObject({
      verdict: "allow",
      message: expect.stringMatching(note),
    });
  });

  test("an agent's write tool asks before it replaces an ignored .env", async () => {
    const { outcome } = situation({ committed: { ".gitignore": ".env\n" }, files: { ".env": "KEY=placeholder\n" } });
    expect(await outcome({ operations: [{ action: "write", path: ".env" }] })).toBe("ask write.secrets");
  });

  test("a temp folder in a variable of the shell passes", async () => {
    expect(await situation({ env: { SCRATCH: "/tmp/rebase-work-17" } }).outcome('rm -rf "$SCRATCH"')).toBe("allow");
  });
});
