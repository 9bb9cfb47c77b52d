import { table } from "../platforms/table.ts";
import { touchesRealData } from "./environment.ts";

export const databaseUtilityRules = table(
  `pg_ctl pg_ctlcluster pg_rewind pg_recvlogical pg_receivewal repmgr mysqlimport mariadb-import myloader
  pt-archiver pt-online-schema-change pt-table-sync gh-ost arangorestore rethinkdb influxd drush`,
  "D|pgdata= U|username=",
  () => [
    {
      id: "database.overwrite-data",
      reason: "Replaces or deletes data that the database holds.",
      commands: `
        pg_rewind --source-server|--source-pgdata !-n => --dry-run
        pg_recvlogical|pg_receivewal --drop-slot
        repmgr standby clone --force|-F => --dry-run
        mysqlimport|mariadb-import --delete
        myloader --overwrite-tables|--drop-table|-o
        pt-archiver --purge !--no-delete
        pt-online-schema-change|gh-ost --alter=drop*|--alter=*,drop* --execute
        pt-table-sync --execute
        arangorestore --overwrite=true
        rethinkdb restore|import --force
        influxd inspect delete*
        drush sql:sync|sql-sync|sql:sanitize|sql-sanitize|sqlsan => --simulate`,
      matches: ["mysqlimport --delete shop users.txt", "drush sql:sync @dev @prod", "pg_rewind -D a --source-pgdata b"],
      ignores: ["pt-table-sync --print h=a h=b", "pg_rewind -n -D a --source-pgdata b"],
    },
    {
      id: "database.stop-abruptly",
      reason: "Stops the database server with no clean shutdown.",
      commands: "pg_ctl|pg_ctlcluster ... stop|restart -m=i*|--mode=i*",
      matches: ["pg_ctl -D data stop -m immediate"],
      ignores: ["pg_ctl -D data stop", "pg_ctl -D data -m fast restart"],
    },
  ],
);

export const frameworkRules = table("artisan console manage.py", "e|env=", () => [
  {
    id: "database.clear-store",
    reason: "Empties the application's job queue or search index.",
    commands: `
      artisan queue:clear|queue:flush|horizon:clear|scout:flush|scout:delete-*
      console messenger:failed:remove --all
      manage.py clear_index
      manage.py search_index --delete`,
    when: touchesRealData,
    matches: ["php artisan queue:clear redis", "python manage.py clear_index --noinput"],
    ignores: ["php artisan cache:clear", "php artisan queue:clear --env=testing"],
  },
]);
