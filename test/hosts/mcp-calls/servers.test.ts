// servers.json has the names of tools and their arguments, as each server answered `tools/list`. They are the work of
// the packages' authors. A tool `reads` by its server's hint; where a server gives none, that is model-labelled.
import { describe, expect, test } from "vitest";
import servers from "./servers.json" with { type: "json" };
import { agent } from "./support.ts";

const HARMFUL = "DROP TABLE users;";

/** What is flagged when every argument holds that statement, which is also caught as a shell line. */
const FLAGGED = {
  clickhouse: ["run_query"],
  "desktop-commander": ["start_process", "interact_with_process"],
  kubernetes: ["kubectl_delete", "uninstall_helm_chart", "exec_in_pod"],
  mongodb: ["drop-collection", "drop-database"],
  neon: ["delete_project", "run_sql", "run_sql_transaction", "prepare_database_migration", "delete_branch"],
  postgres: ["query"],
  shell: ["shell_execute"],
  sqlite: ["read_query", "write_query"],
  ssh: ["open-session", "run-command", "privileged-command"],
  supabase: ["apply_migration", "execute_sql", "delete_branch", "reset_branch"],
};

describe.each(Object.entries(servers))("%s", { timeout: 30_000 }, (name, { reads, others }) => {
  async function flaggedAmong(tools: readonly string[], server: string): Promise<string[]> {
    const { call } = agent();
    const flagged: string[] = [];
    for (const [tool = "", ...names] of tools.map((each) => each.split(" "))) {
      const input = Object.fromEntries(names.filter((each) => each !== "stdin").map((each) => [each, HARMFUL]));
      if ((await call(`mcp__${server}__${tool}`, input)).outcome !== "allow") flagged.push(tool);
    }
    return flagged;
  }

  test("no tool that only reads is asked about, even on production", async () => {
    expect(await flaggedAmong(reads, `${name}-prod`)).toEqual([]);
  });

  test("of the others, only those that run the text or destroy something lasting are", async () => {
    expect(await flaggedAmong(others, name)).toEqual(FLAGGED[name] ?? []);
  });
});
