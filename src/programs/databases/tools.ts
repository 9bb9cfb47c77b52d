import { family, program } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";
import {
  connectsTo,
  inOption,
  MONGO_OPTIONS,
  MYSQL_OPTIONS,
  mysqlDefaults,
  POSTGRES_OPTIONS,
  postgresDefaults,
} from "./connections.ts";

/** Programs that administer a database's server. */
const databaseTools = [
  program({
    names: ["dropdb"],
    options: POSTGRES_OPTIONS,
    changes: { delete: "* *" },
    reaches: connectsTo({ database: ({ operands }) => operands[0], usually: postgresDefaults }),
  }),
  program({
    names: ["dropuser"],
    options: POSTGRES_OPTIONS,
    changes: { delete: "* *" },
    reaches: connectsTo({ usually: postgresDefaults, isServerWide: () => true }),
  }),
  program({
    names: ["pg_restore"],
    options: `${POSTGRES_OPTIONS} c|clean C|create l|list f|file= j|jobs= n|schema= t|table= F|format= L|use-list=`,
    changes: { overwrite: "* --dbname !--list" },
    reaches: connectsTo({
      database: inOption("dbname"),
      usually: postgresDefaults,
      isServerWide: ({ flags }) => flags.has("create"),
    }),
  }),
  program({
    names: ["pg_ctl", "pg_ctlcluster", "pg_resetwal", "pg_resetxlog", "pg_rewind"],
    options: "D|pgdata= m|mode= n|dry-run",
    changes: { stop: "pg_ctl* ... stop" },
  }),
  program({
    names: ["mysqladmin", "mariadb-admin"],
    options: MYSQL_OPTIONS,
    changes: { delete: "* ... drop", stop: "* ... shutdown|kill" },
    reaches: connectsTo({
      database: ({ operands }) => operands[1],
      usually: mysqlDefaults,
      isServerWide: ({ operands }) => operands[0]?.text !== "drop" || operands.length > 2,
    }),
  }),
  program({
    names: ["mysqlimport", "mariadb-import"],
    options: `${MYSQL_OPTIONS} d|delete r|replace`,
    changes: { overwrite: "* --replace|--delete" },
    reaches: connectsTo({ database: ({ operands }) => operands[0], usually: mysqlDefaults }),
  }),
  program({
    names: ["mongorestore", "mongoimport"],
    options: `${MONGO_OPTIONS} h|host= uri= d|db= c|collection=`,
    changes: { overwrite: "*", except: "mongorestore --dryRun" },
    reaches: connectsTo({
      database: (call) => inOption("uri", "db")(call) ?? call.operands.find(({ text }) => text.includes("://")),
    }),
  }),
];

const databaseToolRules = family(
  `dropdb dropuser pg_dropcluster pg_restore pg_resetwal pg_resetxlog pg_ctl pg_ctlcluster pg_rewind pg_recvlogical
  pg_receivewal repmgr mysqladmin mariadb-admin mysqlimport mariadb-import myloader pt-archiver pt-online-schema-change
  pt-table-sync gh-ost mongorestore mongoimport arangorestore rethinkdb nodetool influx influxd etcdctl wp drush sqlite-utils`,
  () =>
    table(
      {
        id: "database.drop-tool",
        reason: "Deletes a database's data for good.",
        commands: `
          dropdb|pg_dropcluster *
          mysqladmin|mariadb-admin ... drop
          wp db drop|reset|clean
          wp site empty
          drush sql:drop|sql-drop|sql:create|sql-create|site:install|site-install|si => --simulate
          sqlite-utils drop-table
          influx delete`,
        matches: [
          "dropdb -U postgres shop",
          "mysqladmin -u root -p drop shop",
          "wp db reset --yes",
          "drush @shop sql:drop",
          "mysqladmin flush-logs drop shop",
        ],
        ignores: ["dropdb --help", "dropdb --version", "mysqladmin -u root status", "wp db export"],
      },
      {
        id: "database.drop-user",
        reason: "Removes a database account, locking its users out.",
        commands: "dropuser *",
        matches: ["dropuser app"],
      },
      // Without a database to connect to, pg_restore only prints a script.
      {
        id: "database.restore-over",
        reason: "Drops the current data before loading the dump.",
        commands: `
          pg_restore --clean --dbname !--list
          mongorestore --drop => --dryRun
          mongoimport --drop`,
        // The operand is the dump, which is only read.
        detail: () => undefined,
        matches: ["pg_restore --clean -d shop shop.dump", "mongorestore --drop dump/"],
        ignores: ["pg_restore -d shop shop.dump", "pg_restore -c -f out.sql shop.dump", "mongorestore --drop --dryRun"],
      },
      {
        id: "database.reset-wal",
        reason: "Discards the write-ahead log; data may be corrupted.",
        commands: "pg_resetwal|pg_resetxlog !-V|--version => --dry-run",
        matches: ["pg_resetwal -f -D data"],
        ignores: ["pg_resetwal -n data"],
      },
      {
        id: "database.delete-range",
        reason: "Deletes a whole range of keys from etcd.",
        commands: "etcdctl del|rm --prefix|--from-key|--recursive|-r",
        matches: ["etcdctl del --prefix /registry"],
        ignores: ["etcdctl del /locks/one", "etcdctl get --prefix /"],
      },
      {
        id: "database.stop-node",
        reason: "Takes a database server out of service.",
        commands: `
          mysqladmin|mariadb-admin ... shutdown
          nodetool decommission|removenode|assassinate|drain|stopdaemon`,
        matches: ["mysqladmin shutdown", "nodetool -h db1 decommission"],
        ignores: ["nodetool status"],
      },

      {
        id: "database.overwrite-data",
        reason: "Replaces or deletes data that the database holds.",
        commands: `
          pg_rewind --source-server|--source-pgdata => --dry-run
          pg_recvlogical|pg_receivewal --drop-slot
          repmgr standby clone --force|-F => --dry-run
          mysqlimport|mariadb-import --delete
          myloader --overwrite-tables|--drop-table|-o
          pt-archiver --purge !--no-delete => --dry-run
          pt-online-schema-change|gh-ost --alter=drop*|--alter=*,drop* --execute
          pt-table-sync --execute
          arangorestore --overwrite=true
          rethinkdb restore|import --force
          influxd inspect delete*
          drush sql:sync|sql-sync|sql:sanitize|sql-sanitize|sqlsan => --simulate`,
        matches: [
          "mysqlimport --delete shop users.txt",
          "drush sql:sync @dev @prod",
          "pg_rewind -D a --source-pgdata b",
        ],
        ignores: ["pt-table-sync --print h=a h=b", "pg_rewind -n -D a --source-pgdata b"],
      },
      {
        id: "database.stop-abruptly",
        reason: "Stops the database server with no clean shutdown.",
        commands: "pg_ctl|pg_ctlcluster ... stop|restart --mode=i*",
        matches: ["pg_ctl -D data stop -m immediate"],
        ignores: ["pg_ctl -D data stop", "pg_ctl -D data -m fast restart"],
      },
    ),
);

export default [databaseToolRules, ...databaseTools];
