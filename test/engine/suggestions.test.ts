import { expect, it } from "vitest";
import { judgeLine } from "../support/judge-line.ts";

it.each([
  ["git push --force origin topic", "git push --force-with-lease origin topic"],
  ["git push -uf origin 'my topic'", "git push -u --force-with-lease origin 'my topic'"],
  ["git push origin +main", "git push --force-with-lease origin main"],
  ["make && sudo git -C app push -f 2>log", "make && sudo git -C app push --force-with-lease 2>log"],
  ['git branch -D "$old"', 'git branch -d "$old"'],
  ["git reset --hard", "git stash"],
  ["git reset --hard HEAD~2", "git reset --keep HEAD~2"],
  ["git checkout -- a.ts 'b c.ts'", "git stash push -- a.ts 'b c.ts'"],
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
  // Another finding remains, the command is inside a string, or a redirect stands between its words.
  ["git push -f; rm -rf /", undefined],
  ["sh -c 'git push -f'", undefined],
  ["git push >log -f", undefined],
])("%s offers %s", (line, suggestion) => {
  expect(judgeLine(line).suggestion).toBe(suggestion);
});
