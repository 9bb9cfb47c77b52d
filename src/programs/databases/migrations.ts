import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { type Call, command } from "../../syntax/command.ts";
import { touchesRealData } from "./environment.ts";

const TRIGGERS = `prisma drizzle-kit sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm knex
  ace manage.py django-admin alembic flask artisan console doctrine doctrine-migrations yii spark phinx flyway liquibase diesel
  sqlx sea-orm-cli dotnet dotnet-ef supabase dbmate goose migrate atlas payload zenstack hanami soda buffalo db-migrate
  graphile-migrate magento yoyo tern`;

const EF_OPTIONS = "context= p|project= s|startup-project= connection= configuration= framework=";

const tool = (names: string, options = "") => command(names, `e|env|environment= c|config= ${options}`);
const really = (test: (call: Call) => boolean) => (call: Call) => touchesRealData(call) && test(call);

export const migrationRules = family(TRIGGERS, () => {
  const prisma = tool("prisma", "schema=");
  const django = tool("manage.py|django-admin", "settings= database=");
  const doctrine = tool("console|doctrine|doctrine-migrations");
  const sequelize = tool("sequelize|sequelize-cli");
  const sqlx = tool("sqlx");
  const diesel = tool("diesel", "a|all");
  const flyway = command("flyway", "", { singleDash: true });
  const migrate = command("migrate", "path= database= source=", { singleDash: true });
  return [
    rule({
      id: "database.reset",
      on: [
        tool("prisma|zenstack", "schema=").sub("migrate reset"),
        sequelize.sub("db:drop|db:migrate:undo:all"),
        tool("typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm", "d|dataSource=").sub("schema:drop"),
        tool("mikro-orm").sub("schema:drop|schema:fresh|migration:fresh"),
        django.sub("flush|reset_db|reset_schema"),
        tool("artisan|spark|yii|payload").sub("migrate:fresh|migrate:refresh|migrate:reset|migrate/fresh|db:wipe"),
        tool("artisan").sub("tenants:migrate-fresh"),
        tool("magento").sub("setup:uninstall"),
        tool("hanami").sub("db drop"),
        tool("soda|db-migrate|graphile-migrate").sub("drop|reset"),
        tool("buffalo").sub("pop|db drop|reset"),
        tool("ace").sub("migration:fresh|migration:refresh|migration:reset|db:wipe|db:truncate"),
        doctrine.sub(
          "doctrine:database:drop|d:d:d|doctrine:schema:drop|d:s:d|doctrine:mongodb:schema:drop|orm:schema-tool:drop|doctrine:fixtures:load|d:f:l",
        ),
        flyway.sub("clean"),
        tool("liquibase").sub("drop-all|dropAll"),
        diesel.sub("database reset|drop"),
        sqlx.sub("database|db reset|drop"),
        tool("sea-orm-cli").sub("migrate fresh|refresh|reset"),
        tool("dotnet").sub("ef database drop"),
        tool("dotnet-ef").sub("database drop"),
        tool("supabase", "workdir=").sub("db reset"),
        tool("dbmate", "u|url=").sub("drop"),
        tool("atlas").sub("schema clean"),
        migrate.sub("drop"),
      ],
      when: really(({ flags }) => !flags.has("append")),
      verdict: "ask",
      reason: "Wipes the application's database.",
      advice: "Check which database its settings point at.",
      matches: [
        "npx prisma migrate reset --force",
        "python3 manage.py flush --noinput",
        "php artisan migrate:fresh --seed",
        "php bin/console doctrine:database:drop --force",
        "flyway -url=jdbc:postgresql://db/shop clean",
        "dotnet ef database drop -f",
        "supabase db reset --linked",
      ],
      ignores: [
        "npx prisma migrate dev",
        "php artisan migrate:fresh --env=testing",
        "python manage.py sqlflush",
        "dotnet clean",
      ],
    }),
    rule({
      id: "database.push-lossy",
      on: [prisma.sub("db push"), tool("drizzle-kit", "force|accept-data-loss").sub("push")],
      when: really(({ flags }) => flags.has("force-reset", "accept-data-loss")),
      verdict: "ask",
      reason: "Applies the schema even where that loses data.",
      advice: "Without that option, the tool stops before any loss.",
      matches: ["npx prisma db push --force-reset", "pnpm drizzle-kit push --force"],
      ignores: ["npx prisma db push", "npx drizzle-kit push"],
    }),
    rule({
      id: "database.undo-migrations",
      on: [
        django.sub("migrate"),
        tool("alembic", "n= x=").sub("downgrade"),
        tool("flask", "app=").sub("db downgrade"),
        tool("knex", "knexfile=").sub("migrate:rollback"),
        doctrine.sub("doctrine:migrations:migrate|migrations:migrate|d:m:m"),
        tool("phinx", "t|target=").sub("rollback"),
        tool("yii").sub("migrate/down"),
        diesel.sub("migration revert|redo"),
        sqlx.sub("migrate revert", "target|target-version="),
        tool("dotnet", EF_OPTIONS).sub("ef database update"),
        tool("dotnet-ef", EF_OPTIONS).sub("database update"),
        migrate.sub("down"),
        tool("yoyo", "a|all").sub("rollback"),
        tool("tern", "d|destination|target=").sub("migrate"),
        command("goose", "dir=", { singleDash: true }),
      ],
      when: really(goesBackToStart),
      verdict: "ask",
      reason: "Undoes every migration, dropping their tables.",
      matches: [
        "alembic downgrade base",
        "./manage.py migrate shop zero",
        "npx knex migrate:rollback --all",
        "dotnet ef database update 0",
        "goose postgres $DSN reset",
        "migrate -path db -database $DSN down",
      ],
      ignores: [
        "alembic downgrade -1",
        "alembic downgrade head:base --sql",
        "./manage.py migrate shop zero --fake",
        "migrate down 1",
      ],
    }),
  ];
});

function goesBackToStart({ flags, operands, invocation }: Call): boolean {
  const target = (flags.value("target") ?? operands.at(-1))?.text;
  if (invocation.program === "migrate" && target === undefined) return true;
  return !flags.has("fake") && (flags.has("all") || /^(?:zero|base|first|all|reset|0)$/.test(target ?? ""));
}
