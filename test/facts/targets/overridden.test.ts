import { expect, test } from "vitest";
import { situation } from "../../support/situations.ts";

const TEST_URL = "postgres://db/shop_test";
const files = { ".env": `DATABASE_URL=${TEST_URL}\n` };
const RESET = "npx prisma migrate reset";

test.each([
  ["prisma.config.ts", RESET],
  [".config/prisma.ts", RESET],
  ["other.ts", `${RESET} --config other.ts`],
  ["drizzle.config.ts", "npx drizzle-kit push --force"],
  ["knexfile.js", "npx knex migrate:rollback --all"],
  ["alembic.ini", "alembic downgrade base"],
  ["manage.py", "python manage.py flush"],
  ["bootstrap/cache/config.php", "php artisan migrate:fresh"],
])("nothing is spared where %s may choose the database", async (path, line) => {
  const { judge, write } = situation({ files, env: { DATABASE_URL: TEST_URL } });
  expect((await judge(line.replace(/ --config.*/, ""))).verdict).toBe("allow");
  write(path, "\n");
  expect((await judge(line)).verdict).toBe("ask");
  const typed = { command: `DATABASE_URL=${TEST_URL} ${line}`, transcript: "$ " };
  expect((await judge(typed, { audience: "terminal" })).verdict).toBe("ask");
});

test("such settings may still show production", async () => {
  const config = { "prisma.config.ts": 'export default { datasource: { url: env("DIRECT") } };' };
  const { outcome } = situation({ files: { ...files, ...config }, env: { DIRECT: "postgres://prod-db/shop" } });
  expect(await outcome("npx prisma migrate deploy")).toBe("ask production.migrate");
});

test("dotenv's file chooses the database, unless the shell has already", async () => {
  const both = { ".env": "DATABASE_URL=postgres://db/shop_prod\n", ".env.test": files[".env"] };
  for (const line of ["dotenv -e .env.test -- prisma migrate reset", `npx dotenv-cli -e .env.test -- ${RESET}`]) {
    expect(await situation({ files: both }).outcome(line)).toBe("allow");
    expect(await situation({ files: both, env: { DATABASE_URL: "postgres://db/shop" } }).outcome(line)).toMatch(/^ask/);
  }
});

test.each([
  ["aws s3 sync a s3://b", { AWS_PROFILE: "dev", AWS_DEFAULT_PROFILE: "prod" }],
  ["aws s3 rb s3://b", { AWS_ENDPOINT_URL: "http://localhost:4566", AWS_ENDPOINT_URL_S3: "https://s3.example.com" }],
  ["aws s3 rb s3://b", { AWS_ENDPOINT_URL: "http://localhost:4566", AWS_IGNORE_CONFIGURED_ENDPOINT_URLS: "true" }],
  ["helm upgrade a b", { HELM_KUBEAPISERVER: "https://prod.example.com" }],
  ["docker stop web", { DOCKER_HOST: "ssh://dev", DOCKER_CONTEXT: "prod" }],
  ["supabase db push --remote=postgres://prod-db/shop", {}],
])("%s asks with %j", async (line, env) => expect((await situation({ env }).judge(line)).verdict).toBe("ask"));

test.each([
  [3, "prod-eu", "ask production.deploy"],
  [3, "staging", "allow"],
  [9, "staging", "ask input.limit"],
])("a kubeconfig of %d MB for %s", async (size, context, expected) => {
  const home = { ".kube/config": `# ${"a".repeat(size * 1e6)}\ncurrent-context: ${context}\n` };
  expect(await situation({ home }).outcome("kubectl apply -f a.yaml")).toBe(expected);
});

test("a choice of target holds however many commands follow it", async () => {
  const line = `export AWS_PROFILE=prod; ${"echo a; ".repeat(300)}aws s3 sync a s3://b`;
  expect(await situation().outcome(line)).toBe("ask production.overwrite");
});
