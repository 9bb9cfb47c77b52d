import { expect, test } from "vitest";
import { readCode } from "../../../src/syntax/readers/read.ts";
import { summary, table } from "./describe.ts";

test.each(table`
  DROP TABLE users ==> drop-table users
  drop table if exists a, public."B" cascade; ==> drop-table a; drop-table public.B
  DROP/**/DATABASE ´shop´ ==> drop-database shop
  /*!40000 DROP DATABASE shop */; ==> drop-database shop
  DROP SCHEMA public CASCADE; CREATE SCHEMA public; ==> drop-database public
  DROP KEYSPACE ks ==> drop-database ks
  DROP OWNED BY app ==> drop-database app
  DROP MATERIALIZED VIEW totals ==> drop-object totals
  DROP USER 'bob'@'%' ==> drop-object bob
  DROP VIEW IF EXISTS v; CREATE VIEW v AS SELECT 1
  DROP TEMPORARY TABLE t; DROP TABLE #t; DROP TABLE pg_temp.t
  CREATE TEMP TABLE t (a int); DELETE FROM t; DROP TABLE t
  CREATE TABLE IF NOT EXISTS t (a int); DELETE FROM t ==> delete-all t
  TRUNCATE TABLE a, b RESTART IDENTITY ==> truncate a; truncate b
  SELECT TRUNCATE(1.5, 0), x + TRUNCATE(y, 1) FROM t
  DELETE FROM t ==> delete-all t
  DELETE FROM [dbo].[t] ==> delete-all dbo.t
  DELETE FROM t RETURNING id ==> delete-all t
  DELETE FROM t -- WHERE id = 1 ==> delete-all t
  DELETE FROM t; SELECT 1 FROM t WHERE id = 1 ==> delete-all t
  DELETE FROM t⏎SELECT 1 FROM t WHERE id = 1 ==> delete-all t
  DELETE FROM t WHERE 1=1 ==> delete-all t
  DELETE FROM t WHERE id = 3 OR (true) ==> delete-all t
  DELETE FROM t WHERE id = id ==> delete-all t
  DELETE FROM t WHERE 'a' = 'a' AND 2 > 1 ==> delete-all t
  DELETE FROM t WHERE name LIKE '%' ==> delete-all t
  DELETE FROM t WHERE 1=1 AND id = 3
  DELETE FROM t WHERE 1=0
  DELETE FROM t WHERE a = 'a'
  DELETE FROM t WHERE a BETWEEN 1 AND 5
  DELETE FROM t⏎WHERE id IN (SELECT id FROM u)
  DELETE FROM t LIMIT 10
  DELETE t FROM t JOIN u ON t.id = u.id
  UPDATE t SET a = 1 ==> update-all t
  UPDATE t SET a = (SELECT b FROM u WHERE u.id = 1) ==> update-all t
  UPDATE t SET a = 'x WHERE y' ==> update-all t
  UPDATE OR REPLACE t SET a = 1 ==> update-all t
  UPDATE t SET a = 1 WHERE id = 2
  UPDATE t SET⏎system = 1 WHERE id = 2
  UPDATE STATISTICS t
  WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone ==> delete-all t
  WITH x AS (SELECT 1 WHERE a) DELETE FROM t ==> delete-all t
  EXPLAIN DELETE FROM t
  EXPLAIN (ANALYZE false) DELETE FROM t
  EXPLAIN ANALYZE DELETE FROM t ==> delete-all t
  EXPLAIN (ANALYZE, BUFFERS) UPDATE t SET a = 1 ==> update-all t
  BEGIN; DELETE FROM t; ROLLBACK;
  BEGIN; DELETE FROM t; COMMIT; ROLLBACK ==> delete-all t
  ALTER TABLE t DROP COLUMN a, DROP b ==> drop-column t.a; drop-column t.b
  ALTER TABLE t DROP CONSTRAINT c, ALTER a DROP NOT NULL, ALTER b DROP DEFAULT
  ALTER TABLE t ADD FOREIGN KEY (a) REFERENCES u ON DELETE CASCADE ON UPDATE SET NULL
  ALTER TABLE t DROP PARTITION p1 ==> truncate a partition of t
  ALTER TABLE t DELETE WHERE 1 ==> delete-all t
  ALTER DATABASE d SET SINGLE_USER WITH ROLLBACK IMMEDIATE⏎DROP DATABASE d ==> drop-database d
  IF OBJECT_ID('t') IS NOT NULL DROP TABLE t⏎GO ==> drop-table t
  INSERT INTO t VALUES ('DROP TABLE x;') ON CONFLICT (id) DO UPDATE SET a = 1
  INSERT INTO t VALUES ('it\'s; DROP TABLE x') ON DUPLICATE KEY UPDATE a = 1
  INSERT INTO t VALUES ('C:\'); DROP TABLE x ==> drop-table x
  SELECT * FROM t FOR UPDATE; GRANT DELETE, TRUNCATE ON t TO bob
  SELECT $q$; DROP TABLE x; $q$
  CREATE FUNCTION f() RETURNS void AS $$ DELETE FROM t; $$ LANGUAGE sql
  CREATE TRIGGER g AFTER DELETE ON t BEGIN DELETE FROM u; DELETE FROM v; END; DROP TABLE w ==> drop-table w
  DO $$ BEGIN FOR r IN (SELECT 1) LOOP EXECUTE 'DROP TABLE ' || r.name; END LOOP; END $$ ==> drop-table ?
  SELECT format('DROP TABLE %I', tablename) FROM pg_tables \gexec ==> drop-table ?
  \h DROP TABLE x
  \c shop⏎TRUNCATE t ==> truncate t
  \! git reset --hard ==> sh git reset --hard
  .shell git reset --hard ==> sh git reset --hard
  MATCH (n) DETACH DELETE n ==> delete-all the graph
  MATCH (n {id: 1}) DETACH DELETE n
  MATCH (n) WHERE n.id = 1 DETACH DELETE n
`)("SQL: %s", (code, want) => expect(summary(readCode("sql", code))).toBe(want));

test.each(table`
  SELECT 2⏎flushdb async ==> flush
  FLUSHALL ==> flush every database
  SET note "FLUSHALL"
  EVAL "return redis.call('del', unpack(redis.call('keys', ARGV[1])))" 0 * ==> flush
  EVAL "return redis.call('del', unpack(redis.call('keys', ARGV[1])))" 0 cache:*
  REPLICAOF NO ONE
`)("Redis: %s", (code, want) => expect(summary(readCode("redis", code))).toBe(want));
