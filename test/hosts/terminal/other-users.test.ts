// Our own ~/drafts is there in each case, and is not what the line deletes. These lines are only judged.
import { hostname } from "node:os";
import { expect, test } from "vitest";
import { guard } from "../../../src/guard/guard.ts";
import { answerTerminal } from "../../../src/hosts/terminal/answer.ts";
import { sandbox } from "../../support/sandbox.ts";

const HOST = hostname();
const OURS = `home@${HOST}:~$ `;

async function judge(screen: (home: string) => string, command: string) {
  const { home, places, env, write } = sandbox();
  write(`${home}/drafts/mine.md`, "Only here");
  const request = { version: 1, command, cwd: home, tab: "", transcript: screen(home) + command } as const;
  const answer = await answerTerminal(request, { audience: "terminal", host: "test", places, env }, guard);
  return { ...answer, home };
}

test.each([
  `${OURS}sudo -iu other\nother@${HOST}:~$ `,
  `other@${HOST}:~$ `,
  "dev@laptop:~$ sudo -iu other\nother@laptop:~$ ",
  `${OURS}sudo -i\nroot@${HOST}:~# `,
  `${OURS}sudo su - other\n$ `,
  `${OURS}su -l other\nPassword:\n-bash-5.2$ `,
  `${OURS}doas -u other sh\n$ `,
  `${OURS}ssh other@localhost\nother@${HOST}:~$ `,
  `${OURS}ssh -p 2222 localhost\n$ `,
  `${OURS}docker exec -it db sh\n~ $ `,
  `${OURS}sudo chroot /mnt\n# `,
  `${OURS}vagrant ssh\n$ `,
])("after %j, none of our files is named or copied", async (screen) => {
  for (const command of ["rm -rf drafts", "rm -rf ~/drafts", "rm drafts/mine.md; rm -r $HOME/drafts"]) {
    const { message = "", home } = await judge(() => screen, command);
    expect(message).not.toMatch(/copy|1 file/);
    expect(message).not.toContain(home);
  }
});

test.each([
  ["our own prompt", () => OURS],
  ["a return", () => `${OURS}sudo -iu other\nother@${HOST}:~$ exit\n${OURS}`],
  ["root in our home folder", (home: string) => `${OURS}sudo -s\nroot@${HOST}:${home}# `],
])("after %s, they are", async (_, screen) => {
  expect((await judge(screen, "rm -rf drafts")).message).toContain("Kept a copy");
});

test.each([
  ["ssh host 'rm -rf ~/drafts'", "ask", "~/drafts"],
  ["docker exec db sh -c 'cd && rm -rf drafts'", "ask", "~/drafts"],
  ["ssh host 'rm -rf $HOME'", "block", "home folder"],
  ["sudo -iu other rm -rf drafts", "ask", "/home/other/drafts"],
  ["su other -c 'rm -rf ~/drafts'", "ask", "/home/other/drafts"],
  ["sudo -u other sh -c 'rm -rf ~'", "block", "home folder"],
])("in %j, the home folder is not ours", async (command, wanted, named) => {
  const { verdict, message, home } = await judge(() => OURS, command);
  expect([verdict, message]).toEqual([wanted, expect.stringContaining(named)]);
  expect(message).not.toMatch(new RegExp(`copy|${home}`));
});
