import type { Data } from "../../model/effect.ts";
import type { EffectRule, RuleInfo } from "../../model/rule.ts";
import type { DataLoss } from "../../syntax/readers/action.ts";

const onLoss = (loss: DataLoss, info: Omit<RuleInfo, "id" | "verdict">): EffectRule<Data> => ({
  id: `database.${loss}`,
  when: (effect) => effect.loss === loss,
  verdict: "ask",
  detail: ({ object }) => object && `Target: ${object}.`,
  ...info,
});

/** What a statement does, whether it is typed at a prompt, given to a client or run by a script. */
export const dataRules = (): EffectRule<Data>[] => [
  onLoss("drop-database", {
    reason: "Drops a database or schema, with all its data.",
    matches: ["DROP DATABASE shop;", "psql -c 'DROP SCHEMA public CASCADE'", "mongosh shop --eval 'db.dropDatabase()'"],
    ignores: ["psql -c 'CREATE DATABASE shop'", "grep 'DROP DATABASE' dump.sql"],
  }),
  onLoss("drop-table", {
    reason: "Drops a table or collection, with all its data.",
    matches: ["DROP TABLE users;", "echo 'drop table users' | mysql shop", "db.users.drop()"],
    ignores: ["sqlite3 :memory: 'DROP TABLE t'", `psql -c "SELECT 'DROP TABLE users'"`],
  }),
  onLoss("drop-column", {
    reason: "Drops a column, with its value in every row.",
    matches: ["ALTER TABLE users DROP COLUMN email;"],
    ignores: ["ALTER TABLE users ALTER email DROP NOT NULL;"],
  }),
  onLoss("drop-object", {
    // Migrations drop indexes and triggers, which hold no data.
    isRoutineInScripts: true,
    reason: "Drops a database object that others may rely on.",
    matches: [`mysql -e "DROP USER 'app'@'%'"`, "DROP VIEW totals;"],
    ignores: ["psql -c 'DROP VIEW IF EXISTS one; CREATE VIEW one AS SELECT 1'"],
  }),
  onLoss("truncate", {
    reason: "Empties a table of all its rows.",
    matches: ["TRUNCATE orders;", "psql shop <<< 'TRUNCATE TABLE orders CASCADE'"],
    ignores: ["SELECT TRUNCATE(price, 2) FROM orders;"],
  }),
  onLoss("delete-all", {
    reason: "Deletes every row, as no condition narrows it.",
    advice: "To delete only some, put the condition on the same line.",
    matches: ["DELETE FROM orders;", "sqlite3 app.db 'DELETE FROM orders WHERE 1=1'", "rails runner 'User.delete_all'"],
    ignores: ["DELETE FROM orders WHERE id = 7;", "psql -c 'EXPLAIN DELETE FROM orders'"],
  }),
  onLoss("update-all", {
    reason: "Overwrites every row, as no condition narrows it.",
    advice: "To change only some, put the condition on the same line.",
    matches: ["UPDATE users SET admin = true;", "db.users.updateMany({}, {$set: {admin: true}})"],
    ignores: ["UPDATE users SET admin = true WHERE id = 7;"],
  }),
  onLoss("flush", {
    reason: "Erases every key in the store.",
    matches: ["FLUSHALL", "redis-cli -h cache -n 2 flushdb"],
    ignores: ["redis-cli set note FLUSHALL", "redis-cli script flush"],
  }),
  onLoss("end-sessions", {
    reason: "Cuts off every client of the database.",
    matches: [
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity;",
      "psql -c 'select pg_terminate_backend(pid) from pg_stat_activity where pid <> pg_backend_pid()'",
      "redis-cli client kill type normal",
    ],
    ignores: [
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE state = 'idle';",
      "SELECT pg_terminate_backend(42);",
    ],
  }),
  onLoss("shutdown", {
    reason: "Stops the database server.",
    matches: ["redis-cli shutdown nosave", "db.shutdownServer()"],
    ignores: ["redis-cli shutdown abort"],
  }),
];
