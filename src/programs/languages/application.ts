import type { Program } from "../../model/program.ts";
import type { Patterns, RuleRow, Subcommand } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { chosenEnvironment, type DatabaseSettings, databaseOf, isForTests } from "./database-settings.ts";

/** What the tool of a framework, or of migrations, does to the application's database. */
export interface Application extends DatabaseSettings {
  /** The calls that empty or drop it. */
  readonly wipes?: Patterns;
  /** Those that undo every migration. */
  readonly undoesAll?: Patterns;
  /** Those that apply a schema even where that loses data. */
  readonly forcesSchema?: Patterns;
  /** Those that empty its job queue or its search index. */
  readonly clearsStore?: Patterns;
  /** Its other rows. */
  readonly subcommands?: readonly Subcommand[];
}

const rowsOf = ({ wipes = "", undoesAll = "", forcesSchema = "", clearsStore = "" }: Application): RuleRow[] => [
  {
    id: "database.reset",
    commands: wipes,
    changes: "delete",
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
      "flyway info clean migrate",
      'npx prisma migrate diff --shadow-database-url "$DATABASE_URL"',
      "NODE_ENV=test npx prisma migrate reset",
    ],
    ignores: [
      "npx prisma migrate dev",
      'npx prisma migrate diff --shadow-database-url "$SHADOW_DATABASE_URL"',
      "php artisan migrate:fresh --env=testing",
      "python manage.py sqlflush",
      "dotnet clean",
    ],
  },
  {
    id: "database.push-lossy",
    commands: forcesSchema,
    reason: "Applies the schema even where that loses data.",
    advice: "Without that option, the tool stops before any loss.",
    matches: ["npx prisma db push --force-reset", "pnpm drizzle-kit push --force"],
    ignores: ["npx prisma db push", "npx drizzle-kit push"],
  },
  {
    id: "database.undo-migrations",
    commands: undoesAll,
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
  },
  {
    id: "database.clear-store",
    commands: clearsStore,
    reason: "Empties the application's job queue or search index.",
    matches: ["php artisan queue:clear redis", "python manage.py clear_index --noinput"],
    ignores: ["php artisan cache:clear", "php artisan queue:clear --env=testing"],
  },
];

/** The part of a description that follows from that. `more` gives rows that go before the usual ones. */
export function application(tool: Application, more: readonly RuleRow[] = []): Partial<Program> {
  const { environment = [], subcommands = [] } = tool;
  const touchesRealData = (call: Call) =>
    !isForTests(chosenEnvironment(call, environment, (name) => call.invocation.assignments.get(name)?.text));
  const complete = (row: RuleRow): RuleRow => ({
    ...row,
    when: touchesRealData,
    // An operand may be an address with a password in it.
    detail: () => undefined,
  });
  return {
    subcommands: [...[...more, ...rowsOf(tool)].filter(({ commands }) => commands).map(complete), ...subcommands],
    reaches: (call, settings, change) => databaseOf(tool, call, settings, change === "test"),
  };
}
