import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { withFlag } from "../../model/suggest.ts";
import { command } from "../../syntax/command.ts";
import { hasOperands, namesOperands } from "../operands.ts";
import { REDIS_CLIENTS, REDIS_OPTIONS } from "./clients.ts";

const POSTGRES = "h|host= p|port= U|username= d|dbname= maintenance-db= V|?|version";
const TRIGGERS = `dropdb dropuser pg_dropcluster pg_restore pg_resetwal pg_resetxlog mysqladmin mariadb-admin mongorestore
  mongoimport nodetool influx etcdctl wp drush sqlite-utils redis-cli valkey-cli keydb-cli iredis`;

export const databaseToolRules = family(TRIGGERS, () => {
  const mysqladmin = command("mysqladmin|mariadb-admin", "h|host= P|port= u|user= p|password=? S|socket=");
  const wp = command("wp", "path= url=");
  return [
    rule({
      id: "database.drop-tool",
      on: [
        command("dropdb|pg_dropcluster", POSTGRES),
        mysqladmin.sub("drop"),
        wp.sub("db drop|reset|clean"),
        wp.sub("site empty"),
        command("drush").sub("sql:drop|sql-drop|sql:create|sql-create|site:install|site-install|si"),
        command("sqlite-utils").sub("drop-table"),
        command("influx").sub("delete"),
      ],
      when: ({ flags, subcommand, operands }) => !flags.has("version") && subcommand.length + operands.length > 0,
      verdict: "ask",
      reason: "Deletes a database's data for good.",
      detail: namesOperands,
      matches: ["dropdb -U postgres shop", "mysqladmin -u root -p drop shop", "wp db reset --yes", "drush sql:drop"],
      ignores: ["dropdb --help", "dropdb --version", "mysqladmin -u root status", "wp db export"],
    }),
    rule({
      id: "database.drop-user",
      on: command("dropuser", POSTGRES),
      when: hasOperands,
      verdict: "ask",
      reason: "Removes a database account, locking its users out.",
      detail: namesOperands,
      matches: ["dropuser app"],
    }),
    rule({
      id: "database.restore-over",
      on: [
        command("pg_restore", `${POSTGRES} c|clean|drop l|list|dryRun f|file= j= n= t= F= L=`),
        command("mongorestore|mongoimport"),
      ],
      // Without a database to connect to, pg_restore only prints a script.
      when: ({ flags, invocation }) =>
        flags.has("drop") && !flags.has("dryRun") && (invocation.program !== "pg_restore" || flags.has("dbname")),
      verdict: "ask",
      reason: "Drops the current data before loading the dump.",
      matches: ["pg_restore --clean -d shop shop.dump", "mongorestore --drop dump/"],
      ignores: ["pg_restore -d shop shop.dump", "pg_restore -c -f out.sql shop.dump", "mongorestore --drop --dryRun"],
    }),
    rule({
      id: "database.reset-wal",
      on: command("pg_resetwal|pg_resetxlog", "n|dry-run D|pgdata= V|?|version"),
      when: ({ flags }) => !flags.has("dry-run", "version"),
      verdict: "ask",
      reason: "Discards the write-ahead log; data may be corrupted.",
      suggest: (call) => withFlag(call, "--dry-run"),
      matches: ["pg_resetwal -f -D data"],
      ignores: ["pg_resetwal -n data"],
    }),
    rule({
      id: "database.delete-keys",
      on: command(REDIS_CLIENTS, REDIS_OPTIONS).sub("del|DEL|unlink|UNLINK"),
      when: ({ operands }) =>
        operands.some(({ holes }) => holes.some(({ stream, isItem }) => isItem || stream?.producer?.endsWith("-cli"))),
      verdict: "ask",
      reason: "Deletes every key that the search finds.",
      advice: "Run the search alone first to see them.",
      matches: ["redis-cli --scan --pattern 'user:*' | xargs redis-cli del", "redis-cli DEL $(redis-cli KEYS '*')"],
      ignores: ["redis-cli del user:7", 'redis-cli del "$key"'],
    }),
    rule({
      id: "database.delete-range",
      on: command("etcdctl", "endpoints= cacert= cert= key= user= r|recursive").sub("del|rm"),
      when: ({ flags }) => flags.has("prefix", "from-key", "recursive"),
      verdict: "ask",
      reason: "Deletes a whole range of keys from etcd.",
      matches: ["etcdctl del --prefix /registry"],
      ignores: ["etcdctl del /locks/one", "etcdctl get --prefix /"],
    }),
    rule({
      id: "database.stop-node",
      on: [mysqladmin.sub("shutdown"), command("nodetool").sub("decommission|removenode|assassinate|drain|stopdaemon")],
      verdict: "ask",
      reason: "Takes a database server out of service.",
      matches: ["mysqladmin shutdown", "nodetool -h db1 decommission"],
      ignores: ["nodetool status"],
    }),
  ];
});
