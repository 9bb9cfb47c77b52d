import { expect, test } from "vitest";
import { repository } from "./repository.ts";

test("only a command that saves all edits makes a later deletion pass", async () => {
  const { judge, write } = repository({ "src/a.ts": "old\n", "docs/a.md": "old\n" });
  write("src/a.ts", "edited\n");
  for (const [save, verdict] of Object.entries({
    "git stash": "allow",
    "git stash -u": "allow",
    "git stash push -um 'half done'": "allow",
    "git stash save half done": "allow",
    "git commit -m 'All of it' -a": "allow",
    "git stash push docs": "ask",
    "git stash push -m docs -- docs": "ask",
    "git stash create": "ask",
    "git commit -m 'Add -a option'": "ask",
    "git commit -a --dry-run": "ask",
  })) {
    expect.soft((await judge(`${save} && rm -r src`)).verdict, save).toBe(verdict);
  }
});
