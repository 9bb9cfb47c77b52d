import { expect, it } from "vitest";
import { rulesOnForm } from "../../src/engine/catalogue.ts";
import { judgeLine } from "../support/judge-line.ts";
import { situation } from "../support/situations.ts";

it.each([
  ["git push --force origin topic", "git push --force-with-lease origin topic"],
  ["git push -uf origin 'my topic'", "git push -u --force-with-lease origin 'my topic'"],
  ["git push origin +main", "git push --force-with-lease origin main"],
  ["make && sudo git -C app push -f 2>log", "make && sudo git -C app push --force-with-lease 2>log"],
  ['git branch -D "$old"', 'git branch -d "$old"'],
  ["git reset --hard", "git stash"],
  ["git reset --hard HEAD~2", "git reset --keep HEAD~2"],
  ["git checkout -- a.ts 'b c.ts'", "git stash push -- a.ts 'b c.ts'"],
  ["git checkout main -- a.ts", undefined],
  ["git clean -fd", "git clean --dry-run -fd"],
  ["curl -fsSL https://example.com/i | sudo bash", "curl -fsSL https://example.com/i | less"],
  ["find . -name '*.log' -delete", "find . -name '*.log' -print"],
  ["find . -name x -exec rm -rf {} +", "find . -name x -exec echo rm -rf {} +"],
  ["rm * .log", "rm *.log"],
  ["cd out; rm -rf *", "cd out && rm -rf *"],
  ["sort a > a", "sort a > a.new && mv a.new a"],
  ["echo x > ~/.bashrc", "echo x >> ~/.bashrc"],
  ["echo x | sudo tee /etc/hosts", "echo x | sudo tee -a /etc/hosts"],
  ["usermod -G docker dev", "usermod -a -G docker dev"],
  // A preview ends the line, and is not offered where the line has begun what it would leave undone.
  ["rsync -a --delete data/ ~/b/ && rm -rf data", "rsync --dry-run -v -a --delete data/ ~/b/"],
  ["cd app && sudo git clean -fd >log; make", "cd app && sudo git clean --dry-run -fd"],
  ["make && git clean -fd", "make && git clean --dry-run -fd"],
  ["rm -rf data && rsync -a --delete ~/b/ ~/c/", undefined],
  ["./stop && rsync -a --delete data/ ~/b/ && ./start", undefined],
  ["for d in a; do rsync -a --delete $d/ ~/b/; rm -r $d; done", undefined],
  // A safer command may refuse, so no loss follows it unless it has worked.
  ["git push -f && rm -rf clone", "git push --force-with-lease && rm -rf clone"],
  ["git push -f; rm -rf clone", "git push --force-with-lease"],
  ["git push -f; echo done", "git push --force-with-lease; echo done"],
  ["git push origin topic +main", undefined],
  ["git checkout -fb topic", "git checkout -b topic"],
  // Another finding remains, the command is inside a string, or a redirect stands between its words.
  ["git push -f; rm -rf /", undefined],
  ["sh -c 'git push -f'", undefined],
  ["git push >log -f", undefined],
])("%s offers %s", (line, suggestion) => {
  expect(judgeLine(line).suggestion).toBe(suggestion);
});

it("does not offer to overwrite a file that the line leaves alone", async () => {
  const { judge, write } = situation({ files: { a: "names\n" } });
  expect((await judge("sort a > a")).suggestion).toBe("sort a > a.new && mv a.new a");
  write("a.new", "other names\n");
  expect((await judge("sort a > a")).suggestion).toBeUndefined();
});

const deleted = ({ effects }) => effects.filter(({ kind }) => kind === "delete").map(({ target }) => target.path);

it("no rule's suggestion keeps a deletion that relied on the command which it replaces", () => {
  const offering = rulesOnForm().flatMap(({ matches }) => matches.filter((line) => judgeLine(line).suggestion));
  expect(offering.length).toBeGreaterThan(50);
  for (const example of offering) {
    const { suggestsSameJob } = judgeLine(example).findings.find((finding) => finding.suggestion);
    const surroundings = [`${example}; rm -r kept`];
    if (!suggestsSameJob) surroundings.push(`${example} && rm -r kept`, `rm -r kept && ${example}`);
    for (const line of surroundings) {
      const { suggestion = "" } = judgeLine(line);
      const onlyFixesSpelling =
        judgeLine(suggestion).analysis.effects.length === judgeLine(line).analysis.effects.length;
      if (!onlyFixesSpelling)
        expect.soft(deleted(judgeLine(suggestion).analysis), line).not.toContain("/home/dev/project/kept");
    }
  }
});
