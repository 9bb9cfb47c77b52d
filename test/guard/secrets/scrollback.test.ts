import fc from "fast-check";
import { expect, test } from "vitest";
import { LEFT_OUT, redactScrollback } from "../../../src/guard/secrets/scrollback.ts";

const LINE = "kill 1234";
const sent = (transcript: string) => redactScrollback(transcript, LINE, { cwd: "", env: {} });

const wrap = (text: string, width: number) => text.replace(new RegExp(`.{${width}}(?=.)`, "g"), "$&\n");

const PRINTED = [
  "$ pass show shop/db\n%\n",
  "$ cat .env\nMASTERKEY=%\n",
  "$ cat notes\n# %\n> %\n",
  "$ kubectl get deploy shop -o yaml\n- name: DB_PASSWORD\n  value: %\n",
  "$ ./login\nPasswort: %\n",
  "$ ls\nnotes\n$ cat token\n%",
  "$ ls -la /srv/shop/releases && cat .env\n%\n",
  "$ ls | grep -h . .env\n%\n",
  "$ git log -p\n+%\n",
  "$ ps auxe\nX=%\n",
  "mysql> select * from users;\n| % |\n",
  "%\n",
];

test.each(PRINTED)("even plain words are left out of %j", (before) => {
  for (const width of [20, 31, 80]) {
    const screen = wrap(`${before.replaceAll("%", "yellow river stone")}$ ${LINE}`, width);
    expect(sent(screen)).not.toMatch(/yellow|river|stone/);
  }
});

test("no part of a secret is left, wherever the terminal wraps it", () => {
  const typed = [
    "$ bw unlock %\n",
    "$ ls %\n",
    "$ ps aux\ndev 41 java -jar a.jar % start\n",
    "$ %\nbash: %: not found\n",
  ];
  const secrets = fc.constantFrom("Summer2024", "zqx7JKV9wpl2", "ZQXJKVZQXJKV");
  const screens = fc.tuple(
    fc.constantFrom(...typed, ...PRINTED),
    secrets,
    fc.integer({ min: 20, max: 60 }),
    fc.nat(40),
  );
  fc.assert(
    fc.property(screens, ([before, secret, width, depth]) => {
      const prompt = `dev@box:/${".".repeat(depth)}$ `;
      const screen = `${before.replaceAll("%", secret)}$ ${LINE}`.replaceAll("$ ", () => prompt);
      const result = sent(wrap(screen, width));
      for (let at = 0; at + 3 <= secret.length; at++) expect(result).not.toContain(secret.slice(at, at + 3));
    }),
    { seed: 5, numRuns: 500 },
  );
});

test("prompts, commands and listings stay, without escapes or the line's own echo", () => {
  const listing = "root@prod-db:~# ps aux | grep postgres\npostgres 2231234 0.0 postgres: writer process\n";
  const screen = `\x1b]0;title\x07\x1b[31m${listing}root@prod-db:~# cat a\none\ntwo\nroot@prod-db:~# kill\n1234`;
  expect(sent(screen)).toBe(`${listing}root@prod-db:~# cat a\n${LEFT_OUT}\nroot@prod-db:~# `);
});

test("a program's own prompt shows where the line goes", () => {
  expect(sent(`$ psql shop\nType "help".\nshop=# select 1;\n1\nshop=# ${LINE}`)).toBe(
    `$ psql shop\n${LEFT_OUT}\nshop=# select 1;\n${LEFT_OUT}\nshop=# `,
  );
});

test("a listing loses a number that is named as a secret", () =>
  expect(sent("$ ps aux\ndev 2231234 unlock --pin 483920 now\n$ ")).toContain("2231234 unlock --pin [REDACTED] now"));

test("only a tail is kept", () => expect(sent(`${"$ cd\n".repeat(10_000)}$ `)).toBe(`${"$ cd\n".repeat(39)}$ `));
