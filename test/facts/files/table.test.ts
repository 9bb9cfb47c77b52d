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

  test("passes where nothing is lost, in silence", async () => {
    const { judge, home, write } = project();
    write("blank", "");
    mkdirSync(`${home}/empty`);
    for (const line of [
      "rm -rf ~/missing",
      "rm -rf ~/empty",
      "echo a > ~/.zshrc",
      "find . -name '*.orig' -delete",
      "find . -name '*.orig' -mtime +7 -delete",
      "find docs -name '*.md' | xargs rm",
      "cp ~/.bashrc ~/.bashrc.bak && echo a > ~/.bashrc",
      "rm -rf docs src/b.ts",
      "echo new > src/b.ts",
      "rm blank",
    ]) {
      const { verdict, message } = await judge(line, { preview: true });
      expect.soft([verdict, message], line).toEqual(["allow", undefined]);
    }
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

  test("copies any other only copy, outside any repository too", async () => {
    await project().expectOutcomes({
      "rm -rf drafts": "allow, copies 2",
      "rm notes.md": "allow, copies 1",
      "cp a.txt b.txt": "allow, copies 1",
      "> notes.md": "allow, copies 1",
      "mv photos/*": "allow, copies 2",
      'for f in photos/*; do mv "$f" album; done': "allow, copies 2",
      "sed -i s/a/b/ notes.md": "allow, copies 1",
      "find . -name '*.ts' -exec sed -i s/a/b/ {} +": "allow, copies 1",
      "mogrify -resize 50% photos/*.jpg": "allow, copies 2",
      "rsync -a --delete docs/ drafts/": "allow, copies 2",
      "rm ~/Downloads/*.zip": "allow, copies 2",
      "rm ~/todo.txt": "allow, copies 1",
      "ln -sfn docs notes.md": "allow, copies 1",
      "shred -u notes.md": "ask delete.shred",
    });
  });

  test("with no copy, asks about all but a log, and a file that a person deletes by its name", async () => {
    const { expectOutcomes, write, judge } = project("undo = false");
    write("build.log", "built\n");
    await expectOutcomes(
      {
        "rm -rf drafts": "ask delete.only-copy",
        "rm *.txt": "ask delete.only-copy",
        "rm app.db": "ask delete.only-copy",
        "cp a.txt app.db": "ask write.only-copy",
        "cp a.txt b.txt": "ask write.only-copy",
        "sed -i s/a/b/ notes.md": "ask write.only-copy",
        "rm notes.md": "allow",
        "make > build.log": "allow",
        "cp a.txt src/b.ts": "allow",
        "rm -rf docs dist": "allow",
      },
      { audience: "shell" },
    );
    expect((await judge("rm *.txt")).message).toMatch(/^Deletes the only copy of 2 files \(12 B\): a\.txt, b\.txt\./);
  });

  test("tells a person of a named file that does not fit, and asks an agent", async () => {
    const { expectOutcomes, write, judge, home } = project();
    for (const file of ["videos/talk.mp4", `${home}/Documents/talk.mp4`]) truncateSync(write(file, ""), 200e6);
    await expectOutcomes({
      "rm -rf videos": "ask delete.only-copy",
      "rm videos/talk.mp4": "ask delete.only-copy",
      "rm ~/Documents/talk.mp4": "ask delete.only-copy",
    });
    await expectOutcomes({ "cp a.txt ~/Documents/talk.mp4": "ask write.only-copy" }, { audience: "shell" });
    expect(await judge("rm ~/Documents/talk.mp4", { audience: "shell" })).toMatchObject({
      verdict: "allow",
      message: expect.stringMatching(/^No copy was kept: /),
    });
  });

  test("copies an SQLite file that a statement may change", async () => {
    await project().expectOutcomes({
      "sqlite3 app.db 'UPDATE users SET name = 1 WHERE id = 2'": "allow, copies 1",
      "sqlite3 app.db 'SELECT 1; INSERT OR REPLACE INTO t VALUES (1)'": "allow, copies 1",
      "sqlite3 app.db '.restore seed.db'": "allow, copies 1",
      "sqlite3 app.db < unseen.sql": "allow, copies 1",
      "sqlite3 app.db 'DELETE FROM users'": "ask database.delete-all, copies 1",
      "sqlite3 app.db .tables 'SELECT * FROM users;'": "allow",
      "sqlite3 -readonly app.db 'DELETE FROM users'": "allow",
      "sqlite3 app.db": "allow",
    });
  });

  test("copies nothing that is meant to be gone", async () => {
    const { expectOutcomes, write, home } = project();
    for (const file of [`${home}/.zsh_history`, "diary.txt", "diary.txt.gpg"]) write(file, "private\n");
    write("setup.md", "user: dev\npassword: tr0ub4dor\n");
    await expectOutcomes({
      "gpg -c notes.md && rm notes.md": "allow",
      "age -p -o notes.age < notes.md && rm notes.md": "allow",
      "openssl enc -aes-256-cbc -in notes.md -out n.bin && rm notes.md": "allow",
      "tar cz drafts | gpg -e -r dev > d.bin && rm -r drafts": "allow",
      "gpg --sign notes.md && rm notes.md": "allow, copies 1",
      "gpg -c a.txt && rm a.txt b.txt": "allow, copies 1",
      "rm diary.txt": "allow",
      "rm ~/.zsh_history": "ask delete.keys",
      "sed -i /curl/d ~/.zsh_history": "allow",
      "sed -i s/hunter2/REDACTED/g notes.md": "allow",
      "sed -i /password/d setup.md": "allow",
      "sed -i s/tr0ub4dor// setup.md": "allow",
      "sed -i /password/d notes.md": "allow, copies 1",
    });
  });

  test("takes an edited file that holds a key for a secret", async () => {
    const { expectOutcomes, write } = project();
    write("docs/x.md", KEY);
    await expectOutcomes({ "rm docs/x.md": "ask delete.secrets", "cp a.txt docs/x.md": "ask write.secrets" });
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

  test("about a glob or a search names its files and their size", async () => {
    const { judge } = project();
    for (const line of ["rm ~/Downloads/*", "find ~/Downloads -name '*.zip' -delete"])
      expect
        .soft((await judge(line)).message, line)
        .toMatch(/^Deletes 2 files \(32 B\).*~\/Downloads\/a\.zip, ~\/Downloads\/b\.zip/);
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
