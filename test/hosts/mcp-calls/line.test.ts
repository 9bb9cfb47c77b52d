import { describe, expect, test } from "vitest";
import { readAudit } from "../../../src/guard/log/read.ts";
import { statePath } from "../../../src/guard/state/files.ts";
import { splitName } from "../../../src/hosts/mcp-calls/names.ts";
import { agent } from "./support.ts";

test.each([
  ["mcp__prod_db__execute_sql", "prod_db", "execute_sql"],
  ["mcp_prod_db_execute_sql", "prod_db", "execute_sql"],
  ["shop_prod_query", "shop_prod", "query"],
  ["mongo-live-drop-database", "mongo-live", "drop-database"],
  ["cloudflare_bucket_delete", "cloudflare", "bucket_delete"],
  ["k8s_kubectl_delete", "k8s", "kubectl_delete"],
  ["heroku_pg_psql", "heroku", "pg_psql"],
  ["MCP:delete_project", "", "delete_project"],
])("%s is the tool of a server", (joined, server, tool) => {
  expect(splitName(joined)).toEqual({ server, tool });
});

describe.each<[string, [string, unknown, string][]]>([
  [
    "statements",
    [
      ["postgres__query", { sql: "DROP TABLE users" }, "ask database.drop-table"],
      ["postgres__query", '{"sql": "truncate orders"}', "ask database.truncate"],
      ["postgres__query", { sql: "SELECT 'DROP TABLE users'" }, "allow"],
      ["sqlite__write_query", { query: "DELETE FROM users" }, "ask database.delete-all"],
      ["sqlite__write_query", { query: "DELETE FROM users WHERE id = 1" }, "allow"],
      ["supabase__apply_migration", { name: "x", query: "alter table a drop column b" }, "ask database.drop-column"],
      [
        "neon__run_sql_transaction",
        { params: { sqlStatements: ["select 1", "drop table a"] } },
        "ask database.drop-table",
      ],
      ["heroku__pg_psql", { app: "shop", command: "drop table a" }, "ask database.drop-table"],
      ["cloudflare__d1_database_query", { sql: "drop table a" }, "ask database.drop-table"],
      ["pg__explain_query", { sql: "DELETE FROM users" }, "allow"],
      ["pg__explain_query", { sql: "DELETE FROM users", analyze: true }, "ask database.delete-all"],
      ["mongodb__delete-many", { database: "shop", collection: "users" }, "ask database.delete-all"],
      ["mongodb__delete-many", { collection: "users", filter: { _id: 7 } }, "allow"],
      ["mongodb__update-many", { collection: "users", filter: {} }, "ask database.update-all"],
      ["upstash__redis_database_run_redis_commands", { commands: [["GET", "a"], ["flushall"]] }, "ask database.flush"],
      ["redis__execute_command", { command: "get flushall" }, "allow"],
    ],
  ],
  [
    "shell lines",
    [
      ["desktop__start_process", { command: "rm -rf ~" }, "block"],
      ["desktop__interact_with_process", { pid: 1, input: "DROP TABLE users;" }, "ask database.drop-table"],
      ["shell__shell_execute", { command: ["git", "push", "--force"] }, "ask git"],
      ["shell__shell_execute", { command: ["echo", "a; git push --force"] }, "allow"],
      ["shell__shell_execute", { command: ["sh"], stdin: "git push --force" }, "ask git"],
      ["k8s-prod__kubectl_rollout", { subCommand: "status", resourceType: "deployment", name: "web" }, "allow"],
      ["k8s-prod__kubectl_scale", { name: "web", replicas: 0 }, "ask"],
      ["k8s-prod__kubectl_apply", { manifest: "kind: Pod" }, "ask production.deploy"],
      ["k8s-prod__kubectl_apply", { manifest: "kind: Pod", dryRun: true }, "allow"],
      ["k8s-prod__stop_port_forward", { id: "1" }, "allow"],
      ["shell__run", { command: "git", args: ["push", "--force"] }, "ask git"],
      ["shell__run_commands", { commands: ["ls", "git push --force"] }, "ask git"],
      ["runner__run_code", { language: "bash", code: "git push --force" }, "ask git"],
      ["aws__call_aws", { cli_command: "aws s3 rb s3://photos --force" }, "ask"],
      ["ssh__exec", { command: "rm -rf /var/lib/mysql" }, "ask"],
      ["k8s__kubectl_delete", { resourceType: "namespace", name: "shop" }, "ask"],
      ["k8s__kubectl_generic", { command: "delete", resourceType: "pvc", flags: { all: true } }, "ask"],
      ["k8s__kubectl_generic", { command: "get", resourceType: "pods" }, "allow"],
      ["k8s__kubectl_delete", { resourceType: "pod", name: "web-1" }, "allow"],
      ["secondlook__run_shell_command", { command: "git push --force" }, "allow"],
    ],
  ],
  [
    "names",
    [
      ["mongodb__drop-database", { database: "shop" }, "ask mcp.destroy"],
      ["docker__remove_volume", { volume_name: "data" }, "ask mcp.destroy"],
      ["cloudflare__r2_bucket_delete", { name: "photos" }, "ask mcp.destroy"],
      ["forge__deleteRepository", {}, "ask mcp.destroy"],
      ["cloud__manage_clusters", { action: "delete" }, "ask mcp.destroy"],
      ["cloud__manage_clusters", { action: "list" }, "allow"],
      ["cloud__delete_resource", { kind: "Namespace", name: "shop" }, "ask mcp.destroy"],
      ["mongodb__atlas-streams-teardown", { resource: "workspace", resourceName: "a" }, "ask mcp.destroy"],
      ["neon__delete_branch", {}, "ask mcp.destroy"],
      ["forge__delete_branch", {}, "allow"],
      ["forge__delete_project_item", {}, "allow"],
      ["forge__remove_member_from_project", {}, "allow"],
      ["cloud__db-cluster-delete-user", {}, "allow"],
      ["cloud__get_delete_status_of_cluster", {}, "allow"],
    ],
  ],
  [
    "text that only quotes",
    [
      ["web__search", { query: "DROP TABLE users" }, "allow"],
      ["context7__query-docs", { query: "DROP TABLE users" }, "allow"],
      ["mysql__search_docs", { query: "DROP TABLE users" }, "allow"],
      ["forge__create_issue", { title: "rm -rf /", body: "DROP TABLE users" }, "allow"],
      ["tldr__explain_command", { command: "rm -rf /" }, "allow"],
      ["odd__query", null, "allow"],
      ["odd__run_command", { command: 7, commands: [null], args: {} }, "allow"],
    ],
  ],
  [
    "targets",
    [
      ["prod-db__query", { sql: "DELETE FROM a WHERE id = 1" }, "ask production.delete"],
      ["prod-db__query", { sql: "SELECT 1" }, "allow"],
      ["db__query", { sql: "UPDATE a SET b = 1 WHERE id = 1", database: "shop_prod" }, "ask production.overwrite"],
      ["db__query", { sql: "DROP TABLE a", database: "shop_test" }, "allow"],
      ["db__query", { sql: "USE shop; DROP TABLE a", database: "shop_test" }, "ask database.drop-table"],
      ["prod__query", { sql: "DROP TABLE a", database: "shop_test" }, "ask database.drop-table"],
      ["mongodb__drop-database", { database: "shop_test" }, "allow"],
      ["crm-prod__delete_record", { id: "7" }, "ask production.delete"],
      ["ssh__exec", { host: "web.prod.example.com", command: "systemctl stop nginx" }, "ask"],
      ["prod-ssh__exec", { command: "rm /srv/app/config.yml" }, "ask"],
      ["prod-ssh__exec", { command: "ls" }, "allow"],
    ],
  ],
])("%s", (_, cases) => {
  test.each(cases)("%s with %j gets %s", async (tool, input, want) => {
    expect((await agent().call(`mcp__${tool}`, input)).outcome).toMatch(new RegExp(`^${want}`));
  });
});

test("[targets] applies to the server and to what the call names, and the agent's variables do not", async () => {
  const policy = '[targets]\nproduction = ["abcd"]\ndisposable = ["scratch"]\n';
  const { call } = agent({ home: { ".config/secondlook/policy.toml": policy }, env: { PGDATABASE: "shop_test" } });
  expect((await call("mcp__scratch__query", { sql: "DROP TABLE a" })).outcome).toBe("allow");
  expect((await call("mcp__db__query", { sql: "DROP TABLE a" })).message).toMatch(/^On db: drops a table/);
  const { message } = await call("mcp__supabase__execute_sql", {
    project_id: "abcd",
    query: "delete from a where id=1",
  });
  expect(message).toMatch(/^On supabase\/abcd: deletes data/);
});

test("a line is judged in the folder that the call names, and by its form if it names none", async () => {
  const { call, project, write } = agent({ committed: { "a.txt": "one\n" } });
  const reset = async (cwd?: string) => await call("mcp__shell__run_command", { command: "git reset --hard", cwd });
  expect((await reset(project)).outcome).toBe("allow");
  expect((await reset()).outcome).toMatch(/^ask/);
  write("a.txt", "edited\n");
  expect((await reset(project)).message).toContain("a.txt");
});

test("file tools are judged by what they take, unless the file is in a forge", async () => {
  const files = { ".env": "PAY_SECRET=placeholder-5\n", "notes.md": "mine\n" };
  const { call, project, home } = agent({ committed: { ".gitignore": ".env\n" }, files });
  const outcome = async (tool: string, input: object) => (await call(`mcp__files__${tool}`, input)).outcome;
  const [env, notes, policy] = [`${project}/.env`, `${project}/notes.md`, `${home}/.config/secondlook/policy.toml`];
  expect(await outcome("write_file", { path: env, content: "" })).toMatch(/^ask/);
  expect(await outcome("write_file", { path: ".env", content: "" })).toMatch(/^ask/);
  expect(await outcome("move_file", { source: notes, destination: env })).toMatch(/^ask/);
  expect(await outcome("read_multiple_files", { paths: [notes, env] })).toMatch(/^ask secret/);
  expect(await outcome("edit_file", { path: policy, edits: [{ oldText: "a", newText: "b" }] })).toMatch(/^block self/);
  expect(await outcome("edit_file", { path: policy, edits: [], dryRun: true })).toBe("allow");
  expect(await outcome("read_text_file", { path: notes })).toBe("allow");
  expect(await outcome("write_file", { path: "new.md", content: "rm -rf /" })).toBe("allow");
  expect(await outcome("delete_file", { owner: "a", repo: "b", path: ".env" })).toBe("allow");
  expect((await call("mcp__files__delete_file", { path: notes })).outcome).toBe("allow");
});

test("the log has the tool's name and the judged text, and no password", async () => {
  const { call, places } = agent();
  const sql = "ALTER USER app PASSWORD 'Xk29vPq7mW'; DROP TABLE users";
  await call("mcp__db__query", { sql, connectionString: "postgres://app:Zr81bNq4tY@db.example.com/shop" });
  await call("mcp__db__drop_database", { uri: "mongodb://app:Zr81bNq4tY@db.example.com/shop" });
  const { records } = readAudit(statePath(places));
  expect(records.map(({ tool }) => tool)).toEqual(["db/query", "db/drop_database"]);
  expect(records[0].command).toContain("DROP TABLE users");
  expect(JSON.stringify(records)).not.toMatch(/Xk29vPq7mW|Zr81bNq4tY/);
});

test("the name of what is destroyed stays short text", async () => {
  const { message } = await agent().call("mcp__cloud__delete_project", { name: `a\x1b[2J\nb${"y".repeat(5000)}` });
  expect(message).toMatch(/^[ -~]{1,250}$/);
});
