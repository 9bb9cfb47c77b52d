import { words } from "../../base/names.ts";
import { type Program, program } from "../../model/program.ts";
import { deletes, migrates, overwrites, sharedRule, stops, withDryRun } from "../../model/subcommand.ts";
import { sqlBehind } from "../code-sources.ts";
import { deletesServerData } from "../platforms/servers.ts";
import { atServer } from "../platforms/service-clients.ts";
import { invalidatesCredentials } from "../shared-rules.ts";
import { target } from "../targets/naming.ts";
import {
  connectsTo,
  inOption,
  MONGO_OPTIONS,
  MYSQL_OPTIONS,
  mysqlDefaults,
  POSTGRES_OPTIONS,
  postgresDefaults,
} from "./connections.ts";

export const dropsData = sharedRule({
  id: "database.drop-tool",
  changes: "delete",
  reason: "Deletes a database's data for good.",
  matches: [
    "dropdb -U postgres shop",
    "mysqladmin -u root -p drop shop",
    "wp db reset --yes",
    "drush @shop sql:drop",
    "mysqladmin flush-logs drop shop",
  ],
  ignores: ["dropdb --help", "dropdb --version", "mysqladmin -u root status", "wp db export"],
});

const overwritesData = sharedRule({
  id: "database.overwrite-data",
  changes: "overwrite",
  reason: "Replaces or deletes data that the database holds.",
  matches: ["mysqlimport --delete shop users.txt", "drush sql:sync @dev @prod", "pg_rewind -D a --source-pgdata b"],
  ignores: ["pt-table-sync --print h=a h=b", "pg_rewind -n -D a --source-pgdata b"],
});

const stopsNode = sharedRule({
  id: "database.stop-node",
  changes: "stop",
  reason: "Takes a database server out of service.",
  matches: ["mysqladmin shutdown", "nodetool -h db1 decommission"],
  ignores: ["nodetool status"],
});

const restoresOver = sharedRule({
  id: "database.restore-over",
  reason: "Drops the current data before loading the dump.",
  // The operand is the dump, which is only read.
  detail: () => undefined,
  matches: ["pg_restore --clean -d shop shop.dump", "mongorestore --drop dump/"],
  ignores: ["pg_restore -d shop shop.dump", "pg_restore -c -f out.sql shop.dump", "mongorestore --drop --dryRun"],
});

/** As in `drush @shop.prod`. */
const siteAlias: Program["reaches"] = ({ operands: [first] }) => [
  target("app", [/^@(.+)/.exec(first?.text ?? "")?.[1]]),
];

export default [
  // Programs that administer a database's server.
  program({
    names: ["dropdb"],
    options: POSTGRES_OPTIONS,
    subcommands: [dropsData("* *")],
    reaches: connectsTo({ database: ({ operands }) => operands[0], usually: postgresDefaults }),
  }),
  program({
    names: ["dropuser"],
    options: POSTGRES_OPTIONS,
    subcommands: [
      {
        id: "database.drop-user",
        reason: "Removes a database account, locking its users out.",
        commands: "* *",
        changes: "delete",
        matches: ["dropuser app"],
      },
    ],
    reaches: connectsTo({ usually: postgresDefaults, isServerWide: () => true }),
  }),
  program({
    names: ["pg_restore"],
    options: `${POSTGRES_OPTIONS} c|clean C|create l|list f|file= j|jobs= n|schema= t|table= F|format= L|use-list=`,
    subcommands: [
      // Without a database to connect to, it only prints a script.
      restoresOver("* --clean --dbname !--list"),
      overwrites("* --dbname !--list"),
    ],
    reaches: connectsTo({
      database: inOption("dbname"),
      usually: postgresDefaults,
      isServerWide: ({ flags }) => flags.has("create"),
    }),
  }),
  program({
    names: ["pg_ctl", "pg_ctlcluster", "pg_resetwal", "pg_resetxlog", "pg_rewind"],
    options: "D|pgdata= m|mode= n|dry-run",
    subcommands: [
      {
        id: "database.reset-wal",
        reason: "Discards the write-ahead log; data may be corrupted.",
        commands: "pg_resetwal|pg_resetxlog !-V|--version => --dry-run",
        matches: ["pg_resetwal -f -D data"],
        ignores: ["pg_resetwal -n data"],
      },
      overwritesData("pg_rewind --source-server|--source-pgdata => --dry-run"),
      {
        id: "database.stop-abruptly",
        reason: "Stops the database server with no clean shutdown.",
        commands: "pg_ctl|pg_ctlcluster ... stop|restart --mode=i*",
        matches: ["pg_ctl -D data stop -m immediate"],
        ignores: ["pg_ctl -D data stop", "pg_ctl -D data -m fast restart"],
      },
      stops("pg_ctl* ... stop"),
    ],
  }),
  program({
    names: ["mysqladmin", "mariadb-admin"],
    options: MYSQL_OPTIONS,
    subcommands: [dropsData("* ... drop"), stopsNode("* ... shutdown"), stops("* ... kill")],
    reaches: connectsTo({
      database: ({ operands }) => operands[1],
      usually: mysqlDefaults,
      isServerWide: ({ operands }) => operands[0]?.text !== "drop" || operands.length > 2,
    }),
  }),
  program({
    names: ["mysqlimport", "mariadb-import"],
    options: `${MYSQL_OPTIONS} d|delete r|replace`,
    subcommands: [overwritesData("* --delete"), overwrites("* --replace")],
    reaches: connectsTo({ database: ({ operands }) => operands[0], usually: mysqlDefaults }),
  }),
  program({
    names: ["mongorestore", "mongoimport"],
    options: `${MONGO_OPTIONS} h|host= uri= d|db= c|collection=`,
    subcommands: [
      restoresOver("mongorestore --drop => --dryRun", "mongoimport --drop"),
      overwrites("mongorestore => --dryRun", "mongoimport"),
    ],
    reaches: connectsTo({
      database: (call) => inOption("uri", "db")(call) ?? call.operands.find(({ text }) => text.includes("://")),
    }),
  }),
  program({ names: ["pg_dropcluster"], subcommands: [dropsData("* *")] }),
  program({
    names: words(`pg_recvlogical pg_receivewal repmgr myloader pt-archiver pt-online-schema-change
      pt-table-sync gh-ost arangorestore rethinkdb influxd`),
    subcommands: [
      overwritesData(`
        pg_recvlogical|pg_receivewal --drop-slot
        repmgr standby clone --force|-F => --dry-run
        myloader --overwrite-tables|--drop-table|-o
        pt-archiver --purge !--no-delete => --dry-run
        pt-online-schema-change|gh-ost --alter=drop*|--alter=*,drop* --execute
        pt-table-sync --execute
        arangorestore --overwrite=true
        rethinkdb restore|import --force
        influxd inspect delete*`),
    ],
  }),
  program({
    names: ["nodetool"],
    subcommands: [
      stopsNode("* decommission|removenode|assassinate|drain|stopdaemon"),
      deletesServerData("* clearsnapshot|truncatehints"),
    ],
  }),
  program({
    names: ["etcdctl"],
    options: "endpoints=",
    subcommands: [
      {
        id: "database.delete-range",
        reason: "Deletes a whole range of keys from etcd.",
        commands: "* del|rm --prefix|--from-key|--recursive|-r",
        matches: ["etcdctl del --prefix /registry"],
        ignores: ["etcdctl del /locks/one", "etcdctl get --prefix /"],
      },
      deletesServerData("* member|user|role|lease remove|delete|revoke", "* auth disable"),
      deletes("* del"),
      overwrites("* put"),
    ],
    reaches: atServer([["endpoints"], "ETCDCTL_ENDPOINTS"]),
  }),
  program({
    names: ["wp"],
    runs: sqlBehind("query"),
    reaches: siteAlias,
    subcommands: [
      dropsData("* db drop|reset|clean", "* site empty"),
      deletesServerData("* user|site delete", "* post|comment delete --force"),
      invalidatesCredentials("* config shuffle-salts", "* user reset-password"),
      migrates("* core update-db => --dry-run"),
      overwrites("* db import", "* search-replace !--export => --dry-run"),
    ],
  }),
  program({
    names: ["drush"],
    runs: sqlBehind("sql:query", "sql-query", "sqlq"),
    reaches: siteAlias,
    subcommands: withDryRun("--simulate", [
      dropsData("* sql:drop|sql-drop|sql:create|sql-create|site:install|site-install|si"),
      overwritesData("* sql:sync|sql-sync|sql:sanitize|sql-sanitize|sqlsan"),
      migrates("* updatedb|updb|deploy"),
      overwrites("* config:import|cim"),
    ]),
  }),
];
