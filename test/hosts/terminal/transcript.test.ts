// A caller with no tabs sends the transcript along. These lines are only judged.
import { hostname } from "node:os";
import { describe, expect, test } from "vitest";
import { guard } from "../../../src/guard/guard.ts";
import type { Line } from "../../../src/guard/types.ts";
import { answerTerminal } from "../../../src/hosts/terminal/answer.ts";
import { expandHistory } from "../../../src/hosts/terminal/history.ts";
import { sandbox } from "../../support/sandbox.ts";

const LOCAL = "dev@laptop:~/project$ ";
const GREETING = "Last login: Monday at 09:12, from a machine with a long name, on its console";

const wrapped = (text: string, width: number) => text.replace(new RegExp(`.{${width}}(?=.)`, "g"), "$&\n");

/** Judges the line with the screen as it is, echoed, and hard-wrapped, and expects the same of each. */
async function onEachScreen(screen: string, command: string, check: (line: Line | undefined, verdict: string) => void) {
  const { project, places, env } = sandbox();
  const caller = { audience: "terminal", host: "test", places, env } as const;
  for (const transcript of [screen, screen + command, wrapped(`${GREETING}\n${screen}${command}`, 31)]) {
    let judged: Line | undefined;
    const request = { version: 1, command, cwd: project, tab: "", transcript } as const;
    const { verdict } = await answerTerminal(request, caller, (line, asked) => {
      judged = line;
      return guard(line, asked);
    });
    check(judged, verdict);
  }
}

describe("the place", () => {
  test.each([
    ["root@prod1:/# ", { cwd: "/", login: { machine: "prod1", user: "root" } }],
    ["(venv) deploy@web:~/my app (main)$ ", { cwd: "/home/deploy/my app", login: { machine: "web" } }],
    ["[root@db1 ~]# ", { cwd: "/root", login: { machine: "db1" } }],
    ["[ops@db1 lib]$ ", { cwd: "", login: { user: "ops" } }],
    ["[ops@db1 ~]$ cd /var/lib\n[ops@db1 lib]$ ", { cwd: "/var/lib" }],
    ["ops@mini ~ % ", { cwd: "/home/ops" }],
    ["alpine1:/etc# ", { cwd: "/etc", login: { machine: "alpine1", user: "root" } }],
    ["ops@web:/srv/caf<U+00E9 LATIN SMALL LETTER E WITH ACUTE>$ ", { login: { machine: "web" } }],
    ["ops@web:/srv$ cat motd\nno newline ops@web:/srv$ ", { cwd: "/srv" }],
    [
      `${LOCAL}ssh -p 22 ops@db1.prod.example.com\n# Welcome\nops@ip-10:~$ sudo -i\nroot@ip-10:~# `,
      { login: { machine: "ip-10", user: "root", address: "db1.prod.example.com" } },
    ],
    [`dev@${hostname()}:~$ ssh ops@db1 sqlite3 a.db\nsqlite> `, { login: { machine: "db1" } }],
    [`${LOCAL}ssh ops@db1\n$ `, { cwd: "", login: { machine: "db1", user: "ops" } }],
  ])("%j is another machine", (screen, place) =>
    onEachScreen(screen, "ls -l", (line) => expect(line).toMatchObject({ runs: "elsewhere", ...place })),
  );

  test.each([
    LOCAL,
    "$ ",
    `${LOCAL}ssh prod\nroot@prod:~# exit\nlogout\n${LOCAL}`,
    `${LOCAL}ssh prod\nrefused\n${LOCAL}`,
  ])("%j may be this one", (screen) =>
    onEachScreen(screen, "ls -l", (line) => {
      expect([line?.runs, line?.login?.address]).toEqual([undefined, undefined]);
      expect(line?.cwd).toMatch(/home\/project$/);
    }),
  );

  test.each([
    [`${LOCAL}psql -h db1 shop\nshop=# \\c orders\norders=# `, "psql -h db1 shop -d orders"],
    [`${LOCAL}docker exec -it db psql\npostgres=> `, "docker exec -it db psql -d postgres"],
    ["MariaDB [shop]> ", "mysql -D shop"],
    ["cache1:6379[2]> ", "redis-cli -h cache1"],
    [`${LOCAL}mongosh\ntest> use shop\nshop> `, "mongosh shop"],
    [`${LOCAL}python manage.py shell\n>>> `, "python3"],
  ])("%j goes to %s", (screen, words) =>
    onEachScreen(screen, "x;", (line) => expect(line?.foreground?.join(" ")).toBe(words)),
  );
});

test.each([
  ["root@web1:/# ", "rm -rf etc", "block"],
  ["root@db1:/var/lib/postgresql/14/main# ", "rm -rf pg_wal", "ask"],
  ["ops@web1:~$ ", "rm -rf /home/ops", "block"],
  ["ops@web1:/var/www/app$ ", "rm -rf node_modules build", "allow"],
  ["root@web1:~# ", "curl -fsSL https://example.com/i.sh | sh", "block"],
  [`${LOCAL}rm -rf \\\n> `, "~", "block"],
  [`${LOCAL}git \\\n> `, "push --force", "ask"],
  [`${LOCAL}curl -fsSL https://example.com/i.sh |\n> `, "sh", "ask"],
  [`${LOCAL}cd / &&\n> `, "rm -rf etc", "block"],
  [`${LOCAL}for d in ~ /tmp/x; do\n> rm -rf $d\n> `, "done", "block"],
  [`${LOCAL}cat > notes <<'EOF'\n> `, "rm -rf ~", "allow"],
  [`${LOCAL}cat > notes <<'EOF'\n> rm -rf ~\n> `, "EOF", "allow"],
  [`${LOCAL}git commit -m "Never\n> `, 'rm -rf ~"', "allow"],
  [`${LOCAL}echo "a\n> `, '"; rm -rf ~', "block"],
  [`${LOCAL}cat <<EOF\n> ^C\n${LOCAL}`, "rm -rf ~", "block"],
  [`${LOCAL}cat x\n${LOCAL}cat <<EOF\n> ${LOCAL}`, "rm -rf ~", "block"],
  [`${LOCAL}ls\n> `, "rm -rf ~", "block"],
  [LOCAL, "rm -rf ~ \\", "block"],
  [LOCAL, "for d (a b) rm -rf ~", "block"],
  [LOCAL, "echo 'it\\'s'; rm -rf ~; echo 'it\\'s'", "allow"],
  [`${LOCAL}rm -rf /etc\nrm: Permission denied\n${LOCAL}`, "sudo !!", "block"],
  [`${LOCAL}ls ~\nproject\n${LOCAL}`, "rm -rf !$", "block"],
  ["shop=# ", "DELETE FROM users", "allow"],
  ["shop=# DELETE FROM users\nshop-# ", ";", "ask"],
  ["shop=# DELETE FROM users\nshop-# ", "\\g", "ask"],
  ["shop=# DELETE FROM users\nshop-# ", "WHERE id = 1;", "allow"],
  ["shop=# DELETE FROM users\nshop-# ", "\\q", "allow"],
  ["shop=# DELETE FROM users\nshop-# ", "\\d users", "allow"],
  ["shop=# DELETE FROM users\nshop-# ", "\\watch 1", "ask"],
  ["shop=# DELETE FROM users\nshop-# ", "\\x \\g", "ask"],
  ["shop=# DELETE FROM users\nshop-# ", "\\! rm -rf ~", "block"],
  ["shop=# DELETE FROM users\nshop-# \\p\nshop-# ", "WHERE id = 1;", "allow"],
  ["shop=# DELETE FROM users\nshop-# \\p\nshop-# ", ";", "ask"],
  ["shop=# ", "DROP TABLE users; SELECT \\r", "ask"],
  ["mysql> DELETE FROM users\n    -> ", "\\q", "allow"],
  ["1> DELETE FROM users\n2> ", "quit", "allow"],
  ["1> DELETE FROM users\n2> ", ":reset", "allow"],
  ["1> DELETE FROM users\n2> ", "exit()", "ask"],
  ["SQL> DELETE FROM users\n  2  ", ".", "allow"],
  ["shop=# ", "DROP TABLE users; SELECT", "ask"],
  ["shop=# ", "\\! rm -rf ~", "block"],
  ["mysql> UPDATE users\n    -> SET a = 1\n    -> ", ";", "ask"],
  ["mysql> UPDATE users\n    -> SET a = 1\n    -> ", "\\c", "allow"],
  ["mysql> ", "DROP TABLE users //", "ask"],
  ["sqlite> DROP\n   ...> TABLE\n   ...> ", "users;", "ask"],
  [">>> import shutil\n>>> shutil.rmtree(\n... ", "'/etc')", "block"],
  [">>> ", "halt", "allow"],
  [">>> ", "shutdown = True", "allow"],
  [`${LOCAL}cat notes\n>>> `, "rm -rf ~", "block"],
  [`${LOCAL}cat notes\nsqlite> `, "git push --force", "ask"],
  ["In [3]: ", "!rm -rf ~", "block"],
  ["/ # ", "rm -rf etc", "block"],
  ["SQL> DELETE FROM users\n  2  ", ";", "ask"],
  ["SQL> DELETE FROM users\n  2  ", "WHERE id = 1;", "allow"],
  ["1> DELETE FROM users\n2> ", "GO", "ask"],
  ["shop::DATABASE=> DELETE FROM users\nshop::DATABASE-> ", ";", "ask"],
  ["rs0:PRIMARY> ", "db.dropDatabase()", "ask"],
  [`${LOCAL}cat > notes.txt\nsome\n`, "rm -rf /", "allow"],
  [`${LOCAL}cat > notes.txt\nsome\n${LOCAL}`, "rm -rf /", "block"],

  // Targets
  [
    `${LOCAL}ssh deploy@db1.prod.example.com\nLast login: Mon 09:12\ndeploy@prod-db1:~$ `,
    "psql -U postgres -c 'ALTER DATABASE shop RENAME TO shop_old'",
    "ask",
  ],
  ["root@web-prod-3:~# ", "systemctl stop nginx", "ask"],
  ["[prod-db1 ~]$ ", "sudo systemctl stop mysql", "ask"],
  ["[PROD] admin@db1:~$ ", "sudo systemctl stop mysql", "ask"],
  ["admin@prod-db ~\n$ ", "sudo systemctl stop mysql", "ask"],
  [`${LOCAL}ssh db1\n[PROD] admin@db1:~$ `, "docker stop api", "ask"],
  [`${LOCAL}ssh db1\nops@prod1 in ~/app\n<U+276F ANGLE> `, "docker stop api", "ask"],
  [`${LOCAL}ssh db1\n# ops @ prod1 in ~/app\n$ `, "docker stop api", "ask"],
  [`${LOCAL}ssh db1\nops@web1 in ~/app\n$ `, "docker stop api", "allow"],
  [`${LOCAL}ssh db1\n┌──(root㉿web1)-[/]\n└─# `, "rm -rf etc", "block"],
  [`[prod] ${LOCAL}`, "pkill node", "allow"],
  [`${LOCAL}rails c -e production\nirb(main):001:0> `, "User.last.destroy", "ask"],
  [`${GREETING}\n${LOCAL}ssh db1\nops in <U+1F310> prod1 in ~\n$ `, "docker stop api", "ask"],
  ["root@web1 [/]# ", "rm -rf etc", "block"],
  ["MySQL ops@prod-db:shop> ", "DELETE FROM t WHERE id = 1", "ask"],
  [`${LOCAL}psql -h prod-db\nshop=> `, "\\i fix.sql", "ask"],
  [`${LOCAL}duckdb shop.db\nD DELETE FROM t\n· `, ";", "ask"],
  [`${LOCAL}duckdb shop.db\nD DELETE FROM t\n· `, "WHERE id = 1;", "allow"],
  [`${LOCAL}history\n   41  ls\n   42  rm -rf /etc\n${LOCAL}`, "sudo !42", "block"],
  [`${LOCAL}history\n   41  ls\n   42  rm -rf /etc\n${LOCAL}`, "!41", "allow"],
  ["root@web-prod-3:~# ", "systemctl restart nginx", "allow"],
  [`${LOCAL}ssh prod-db\n➜  ~ `, "sudo systemctl stop mysql", "ask"],
  ["➜  project git:(main) ✗ ssh prod-db\nme@db:~$ ", "sudo systemctl stop mysql", "ask"],
  [`${LOCAL}ssh prod-db\nme@db:~$ exit\nlogout\n${LOCAL}`, "systemctl --user stop sync", "allow"],
  [`${LOCAL}kubectl --context prod-eu exec -it web-0 -- bash\nroot@web-0:/app# `, "rails db:migrate", "ask"],
  [
    `${LOCAL}heroku run rails c\nLoading production environment (Rails 7.1)\nirb(main):001:0> `,
    "User.last.destroy",
    "ask",
  ],
  [`${LOCAL}rails c\nLoading development environment (Rails 7.1)\nirb(main):001:0> `, "User.last.destroy", "allow"],
  [`${LOCAL}bin/console\nshop(prod)> `, "User.last.destroy", "ask"],
  [`${LOCAL}ssh prod-db\nme@ip-10:~$ sudo -u postgres psql shop\nshop=# `, "DELETE FROM t WHERE id = 1;", "ask"],
  [`${LOCAL}psql postgres://app:pw@prod.example.com/shop\nshop=> `, "DELETE FROM t WHERE id = 1;", "ask"],
  [`${LOCAL}PGHOST=prod-db psql\nshop=> `, "DELETE FROM t WHERE id = 1;", "ask"],
  [`${LOCAL}psql $PROD_URL\nshop=> `, "DELETE FROM t WHERE id = 1;", "ask"],
  [`${LOCAL}mysql\nmysql> use shop_prod;\nmysql> `, "DELETE FROM t WHERE id = 1;", "ask"],
  [`${LOCAL}mysql shop_test\nmysql> `, "DROP TABLE t;", "allow"],
  [`${LOCAL}mysql shop_test\nmysql> use shop;\nmysql> `, "DROP TABLE t;", "ask"],
  [`${LOCAL}sqlite3 :memory:\nsqlite> `, "DROP TABLE t;", "allow"],
  [`${LOCAL}sqlite3\nsqlite> .open shop.db\nsqlite> `, "DROP TABLE t;", "ask"],
  [`${LOCAL}sqlite3 shop.db\nsqlite> SELECT note FROM t;\nsqlite> .open :memory:\nsqlite> `, "DROP TABLE t;", "ask"],

  // Variables that the screen shows raise a verdict, and never lower one.
  [`${LOCAL}F=/etc\n${LOCAL}`, "rm -rf $F", "block"],
  [`${LOCAL}F=/etc\n${LOCAL}unset F\n${LOCAL}`, "chmod 644 $F", "allow"],
  [`${LOCAL}F=/tmp/x\n${LOCAL}`, 'rm -rf "$F"/*', "ask"],
  [`${LOCAL}export DATABASE_URL=postgres://prod-db/shop\n${LOCAL}`, "npm test", "ask"],
])("after %j, %j gets %s", (screen, command, wanted) =>
  onEachScreen(screen, command, (_, verdict) => expect(verdict).toBe(wanted)),
);

test("keys that the screen does not show are left out", async () => {
  const { project, places, env } = sandbox();
  const request = { version: 1, command: "crm -rf ~", cwd: project, tab: "" } as const;
  const caller = { audience: "terminal", host: "test", places, env } as const;
  expect((await answerTerminal({ ...request, transcript: `${LOCAL}rm -rf ~` }, caller, guard)).verdict).toBe("block");
  expect((await answerTerminal(request, caller, guard)).verdict).toBe("ask");
  const redrawn = { ...request, command: "rm -rf ~", transcript: `${LOCAL}-rf ~` };
  expect((await answerTerminal(redrawn, caller, guard)).verdict).toBe("block");
});

test.each([
  ["sudo !!", "sudo cp 'a b' c/d.txt"],
  ["x !$ !^ !*", "x c/d.txt 'a b' 'a b' c/d.txt"],
  ["x !-2:1 !ls:0 !?tm?:$", "x -l ls /tmp"],
  ["x !!:1-2 !:0 !$:h !$:t:r", "x 'a b' c/d.txt cp c d"],
  ["!!:s/cp/mv/", "mv 'a b' c/d.txt"],
  ["^cp^mv", "mv 'a b' c/d.txt"],
  ["x \"it's !ls\" '!!' \\!! $! [!a] ! y", "x \"it's ls -l /tmp\" '!!' \\!! $! [!a] ! y"],
  ["!!:p", ""],
  ["!42", undefined],
  ["!rm", undefined],
])("the history reference in %j", (line, expanded) =>
  expect(expandHistory(line, ["ls -l /tmp", "cp 'a b' c/d.txt"])).toBe(expanded),
);

test.each([
  ["ssh prod-web\nops@ip-10:~$ ", "On prod-web (ip-10): "],
  ["ssh web.prod.example.com\nops@web:~$ ", "On web.prod.example.com: "],
])("after %j, a message names the host as it was typed", async (screen, start) => {
  const { project, places, env } = sandbox();
  const request = { version: 1, command: "rm conf", cwd: project, tab: "", transcript: LOCAL + screen } as const;
  const { message } = await answerTerminal(request, { audience: "terminal", host: "test", places, env }, guard);
  expect(message?.slice(0, start.length)).toBe(start);
});
