import { expect, test } from "vitest";
import { isStatement } from "../../../src/syntax/readers/bare-line.ts";
import { readBareLine } from "../../../src/syntax/readers/read.ts";
import { summary, table } from "./describe.ts";

test.each(table`
  DROP TABLE users; ==> drop-table users
  drop table users ==> drop-table users
  drop table a; ==> drop-table a
  truncate users; ==> truncate users
  TRUNCATE users ==> truncate users
  delete from orders ==> delete-all orders
  update t set a = 1 ==> update-all t
  begin; delete from t; ==> delete-all t
  select 1; drop table t; ==> drop-table t
  DELETE FROM orders WHERE
  UPDATE t
  UPDATE t SET
  UPDATE t SET a = 1,
  flushall ==> flush every database
  SHUTDOWN NOSAVE ==> shutdown
  \! git clean -fd ==> sh git clean -fd
  db.users.drop() ==> drop-table users
  db.users.deleteMany({}) ==> delete-all users
  shutil.rmtree("/srv/data") ==> rm-r /srv/data
  import os; os.system("ls") ==> sh ls
  r = subprocess.run(["ls"]) ==> exec ls
  fs.rmSync("/a", { recursive: true }) ==> rm-r /a
  await fs.promises.rm("/a", { recursive: true }) ==> rm-r /a
  FileUtils.rm_rf "/a" ==> rm-r /a
  User.destroy_all ==> delete-all User
  User::truncate(); ==> truncate User
  print("shutil.rmtree('/')")
  const s = ´rm -rf /´
  truncate -s 0 f;
  truncate f --size 0;
  truncate notes.txt
  drop
  update-grub
  update-alternatives --set editor vim;
  delete x
  shutdown
  shutdown -h now;
  drop me a line
  drop table tennis from the list
  delete from the list please
  Delete from here
  set -e; truncate -s 0 f;
  echo DROP TABLE users;
  if true; then cat <<EOF⏎os.system("x")⏎EOF⏎fi
  /* tidy */ DROP TABLE t; ==> drop-table t
  use shop; drop table t ==> drop-table t
  truncate users cascade ==> truncate users
  await sql´DROP TABLE t´ ==> drop-table t
  sp.run("ls", shell=True) ==> sh ls
  Redis.new.flushall ==> flush
  delete cache.key;
  Delete from cache
  UPDATE README
  DELETE /api/users/1
  agent.run("Truncate long lines")
  db.session.remove()
  y
  hunter2(!
`)("%s", (line, want) => expect(summary(readBareLine(line))).toBe(want));

test.each(["SELECT * FROM t", "show tables;", "import os", "print(1 + 1)", "db.users.find()", "GET a"])(
  "%s is a statement",
  (line) => expect(isStatement(line)).toBe(true),
);

test.each(["hunter2", "correct horse battery staple", "Pa55(word)", "select", "drop-it;"])(
  "%s may be a password",
  (line) => expect(isStatement(line)).toBe(false),
);
