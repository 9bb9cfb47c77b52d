import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { type Call, command } from "../../syntax/command.ts";
import { touchesRealData } from "./environment.ts";

const RUNNERS = "rails|rake|mix|sbt|mvn|mvnw|gradle|gradlew|npm|pnpm|yarn|bun|make|just|task";
const WIPING_TASK =
  /^(?:db:(?:mongoid:)?(?:drop|reset|purge|truncate_all|migrate:reset|schema:load|structure:load|seed:replant)(?::\w+)?|db[:-](?:drop|reset|wipe)|(?:reset|drop)[:-]db|(?:ecto|ash|ash_postgres)\.(?:drop|reset)|flyway:clean|flywayClean|liquibase:dropAll)$/;

function wipes({ operands, flags, afterDashes }: Call): boolean {
  // `mix do a, b` puts commas between its tasks.
  const words = operands
    .slice(0, operands.length - (afterDashes?.length ?? 0))
    .map(({ text }) => text.replace(/,$/, ""));
  // These take a name, which may well look like a task's.
  if (/^(?:help|generate|g|install|add|search|info|view)$/.test(words[0] ?? "")) return false;
  const rollsAllBack =
    (words.includes("ecto.rollback") && flags.has("all")) ||
    (words.includes("db:migrate") && words.includes("VERSION=0"));
  return rollsAllBack || words.some((word) => WIPING_TASK.test(word) && !word.endsWith(":test"));
}

export const taskRules = family(RUNNERS, () => [
  rule({
    id: "database.reset-task",
    on: command(RUNNERS, "n|dry-run T|D|tasks"),
    when: (call) => wipes(call) && touchesRealData(call) && !call.flags.has("tasks"),
    verdict: "ask",
    reason: "Runs a task that wipes the application's database.",
    advice: "Check which database its settings point at.",
    matches: ["bin/rails db:drop db:create", "bundle exec rake db:schema:load", "mix ecto.reset", "npm run db:reset"],
    ignores: ["rails db:migrate", "RAILS_ENV=test rails db:reset", "rake -T db:drop", "mix help ecto.drop"],
  }),
]);
