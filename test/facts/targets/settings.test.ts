import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { kubeconfig, machineWith } from "./support.ts";

const DELETE = "kubectl delete deployment web";
const APPLY = "kubectl apply -f k8s/";
const PRODUCTION_URL = "postgres://shop:hunter2@db.prod.example.com:5432/shop";
const schemaWith = (name: string) => `datasource db {\n  provider = "postgresql"\n  url = env("${name}")\n}\n`;
const hash = (algorithm: string, text: string) => createHash(algorithm).update(text).digest("hex");

type Case = [line: string, start: string, files: Record<string, string>, variables?: Record<string, string>];

const CASES: Case[] = [
  [DELETE, "On prod-eu/payments: deletes deployment web.", { "~/.kube/config": kubeconfig("prod-eu") }],
  [DELETE, "On staging/shop: ", { "~/.kube/config": kubeconfig("staging") }],
  [DELETE, "On kind-of-staging: ", { "~/.kube/config": kubeconfig("kind-of-staging") }],
  [APPLY, "On main: deploys", { "~/.kube/config": kubeconfig("main") }],
  [
    APPLY,
    "On prod-eu: deploys",
    { a: "current-context: prod-eu", b: kubeconfig("staging") },
    { KUBECONFIG: "none:a:b" },
  ],
  ["aws ec2 stop-instances --instance-ids i-1", "On prod: stops", {}, { AWS_PROFILE: "prod" }],
  [
    "gcloud run deploy api",
    "On shop-prod: deploys",
    {
      "~/.config/gcloud/active_config": "work",
      "~/.config/gcloud/configurations/config_work": "[core]\nproject = shop-prod\n",
    },
  ],
  [
    "az vm stop -n web -g shop",
    "On Shop Production: stops",
    {
      "~/.azure/azureProfile.json":
        '{"subscriptions": [{"name": "Dev"}, {"name": "Shop Production", "isDefault": true}]}',
    },
  ],
  ["cd infra && terraform apply", "On prod: deploys", { "infra/.terraform/environment": "prod" }],
  [
    "docker stop api",
    "On swarm: stops api.",
    {
      "~/.docker/config.json": '{"currentContext": "swarm"}',
      [`~/.docker/contexts/meta/${hash("sha256", "swarm")}/meta.json`]:
        '{"Endpoints": {"docker": {"Host": "ssh://prod1"}}}',
    },
  ],
  ["ssh db systemctl stop mysql", "On db: stops", { "~/.ssh/config": "Host web db\n  HostName %h.prod.example.com\n" }],
  [
    "psql service=main -c 'DROP TABLE a'",
    "On prod-db/shop: ",
    { "~/.pg_service.conf": "[main]\nhost=prod-db\ndbname=shop\n" },
  ],
  ["mysql shop -e 'DROP TABLE a'", "On prod-db/shop: ", { "~/.my.cnf": "[client]\nhost = prod-db\n" }],
  [
    "npx prisma db push",
    "On db.prod.example.com/shop: changes the schema.",
    { "prisma/schema.prisma": schemaWith("SHOP_DB"), ".env": `SHOP_DB="${PRODUCTION_URL}"\n` },
  ],
  ["php artisan migrate", "On prod-db/shop: ", { ".env": "H=prod-db\nDB_HOST=${H}\nDB_DATABASE=shop\n" }],
  ["php artisan migrate", "On production: ", { ".env": "APP_ENV=production\n" }],
  ["pytest", "On db.prod.example.com/shop: runs tests.", {}, { DATABASE_URL: PRODUCTION_URL }],
  ["pytest", "Runs tests against what may be production.", { ".env": `DATABASE_URL=${PRODUCTION_URL}\n` }],
  ["set -a; . ./.env.eu; alembic upgrade head", "Changes", { ".env.eu": `DATABASE_URL=${PRODUCTION_URL}\n` }],
  ["source .env.eu && alembic upgrade head", "On db.prod", { ".env.eu": `export DATABASE_URL=${PRODUCTION_URL}\n` }],
  ["rails db:migrate", "Changes", { "config/database.yml": "development:\n  host: prod-db\n" }],
  ["dotnet ef database update", "Changes", { "appsettings.json": '{"ConnectionStrings":{"A":"Server=prod-db"}}' }],
  ["mvn test", "Runs", { "src/main/resources/application.properties": "spring.datasource.url=jdbc:mysql://prod/a\n" }],
  ["sh up.sh", "On db.prod", { "up.sh": `URL=${PRODUCTION_URL}\npsql "$URL" -c 'ALTER TABLE a ADD b int'\n` }],
  ["fly deploy", "Deploys", { "fly.toml": 'app = "shop-prod"\n' }],
  ["firebase deploy", "Deploys", { ".firebaserc": '{"projects":{"default":"shop-prod"}}' }],
  ["heroku rollback", "Deploys", { ".git/config": "url = https://git.heroku.com/shop-prod.git\n" }],
  ["sls deploy", "Deploys", { "serverless.yml": "provider:\n  stage: ${opt:stage, 'prod'}\n" }],
  ["terraform apply", "Deploys", { ".terraform/terraform.tfstate": '{"backend":{"config":{"key":"prod/a"}}}' }],
  ["docker exec -i db psql < wipe.sql", "Drops a table", { "wipe.sql": "DROP TABLE users;\n" }],
  ["cat wipe.sql | ssh db psql", "On db: drops a table", { "wipe.sql": "DROP TABLE users;\n" }],
  ["psql -h prod-db -f fix.sql", "On prod-db: deletes data.", { "fix.sql": "DELETE FROM users WHERE id = 7;\n" }],
];

const SAVED_AS = {
  "as it is": (text: string) => text,
  "on Windows": (text: string) => `\uFEFF${text}\n\n`.replaceAll("\n", "\r\n"),
};

for (const [how, saved] of Object.entries(SAVED_AS)) {
  test.each(CASES)(
    `a tool's settings, saved ${how}, tell its target: %s -> %s`,
    async (line, start, files, variables) => {
      const written = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, saved(text)]));
      const { verdict, message } = await machineWith(written, variables).inShell(line);
      expect([verdict, message?.slice(0, start.length)]).toEqual(["ask", start]);
    },
  );
}

test("settings for another environment and a file on another machine raise nothing", async () => {
  const { inShell } = machineWith({
    "config/database.yml": "development:\n  database: shop\nproduction:\n  host: prod-db\n",
    "fly.toml": 'app = "shop-prod"\n',
    "wipe.sql": "DROP TABLE users;\n",
  });
  for (const line of ["rails db:migrate", "fly deploy -a staging", "ssh db 'psql < wipe.sql'"])
    expect.soft((await inShell(line)).verdict, line).toBe("allow");
});

test("Pulumi's selected stack is found by its project", async () => {
  const { write, home, inShell } = machineWith();
  const project = write("Pulumi.yaml", "name: shop\n");
  write(`${home}/.pulumi/workspaces/shop-${hash("sha1", project)}-workspace.json`, '{"stack": "acme/shop/prod"}');
  expect((await inShell("pulumi up")).message).toMatch(/^On prod: deploys/);
});

test.each<[string, Record<string, string>, Record<string, string>?]>([
  [DELETE, { "~/.kube/config": kubeconfig("kind-dev") }],
  [`${APPLY} --context staging`, { "~/.kube/config": kubeconfig("prod-eu") }],
  [`kubectx staging && ${APPLY}`, { "~/.kube/config": kubeconfig("prod-eu") }],
  [`ssh staging1 ${APPLY}`, { "~/.kube/config": kubeconfig("prod-eu") }],
  [APPLY, { "~/.kube/config": "current-context: [prod" }],
  [APPLY, { "~/.kube/config": "contexts: 7\ncurrent-context: {prod: 1}" }],
  ["aws s3 rb s3://shop --force", { "~/.aws/config": "[default]\nendpoint_url = http://localhost:4566\n" }],
  ["aws s3 rb s3://shop --profile a.b", { "~/.aws/config": "[profile a.b]\nEndpoint_URL = http://localhost:4566\n" }],
  ["AWS_PROFILE=dev aws ec2 stop-instances", {}, { AWS_PROFILE: "prod" }],
  ["env -u AWS_PROFILE aws ec2 stop-instances", {}, { AWS_PROFILE: "prod" }],
  ["npx prisma db push", { ".env": `DATABASE_URL=${PRODUCTION_URL}\n` }, { DATABASE_URL: "postgres://localhost/shop" }],
  ["npx prisma db push", { ".env": `# DATABASE_URL=${PRODUCTION_URL}\nDATABASE_URL=postgres://localhost/shop\n` }],
  [
    "pytest",
    { ".env": `DATABASE_URL=${PRODUCTION_URL}\n`, ".env.test": "DATABASE_URL=postgres://localhost/shop_test\n" },
  ],
  ["psql -h prod-db -f report.sql", { "report.sql": "SELECT count(*) FROM users;\n" }],
])("it passes: %s with %j", async (line, files, variables) => {
  expect((await machineWith(files, variables).inShell(line)).verdict).toBe("allow");
});

test.each([
  `source ./cluster.sh && ${DELETE}`,
  `eval "$(switch-cluster)"; ${DELETE}`,
  `cp other.yaml ~/.kube/config && ${DELETE}`,
  `KUBECONFIG=$(mktemp) ${DELETE}`,
  `sudo ${DELETE}`,
  `ssh web1 ${DELETE}`,
  `k3s ${DELETE}`,
])("a disposable context that the command may not use spares nothing: %s", async (line) => {
  const { findings } = await machineWith({ "~/.kube/config": kubeconfig("kind-dev") }).inShell(line);
  expect(findings.some(({ rule }) => rule.startsWith("kubernetes.delete"))).toBe(true);
});

test("at the terminal, a tool's files only raise a verdict, and their target is not named", async () => {
  expect((await machineWith({ "~/.kube/config": kubeconfig("kind-dev") }).atTerminal(DELETE)).verdict).toBe("ask");
  const { atTerminal } = machineWith({ "~/.kube/config": kubeconfig("prod-eu") });
  expect((await atTerminal(APPLY, { runs: "here" })).message).toMatch(/^Deploys to what may be production\./);
  expect((await atTerminal(APPLY, { runs: "elsewhere", login: { machine: "web1" } })).verdict).toBe("allow");
});

test("a policy lists targets, and strict spares none", async () => {
  const targets = '[targets]\nproduction = ["eu-*"]\ndisposable = ["pr-*", "prod-clone"]\n';
  const { inShell } = machineWith({}, {}, { user: `version = 1\n${targets}` });
  expect((await inShell(`${APPLY} --context EU-1`)).verdict).toBe("ask");
  expect((await inShell(`${DELETE} --context staging -n pr-12`)).verdict).toBe("allow");
  expect((await inShell(`${DELETE} --context prod-clone`)).verdict).toBe("allow");
  expect((await inShell(`${DELETE} --context prod -n pr-12`)).verdict).toBe("ask");
  const strict = machineWith({}, {}, { user: 'version = 1\nprofile = "strict"\n' });
  expect((await strict.inShell("kind delete cluster")).verdict).toBe("block");
});

test("a host's real name may stand in a file that ssh's settings include", async () => {
  const { inShell } = machineWith({
    "~/.ssh/config": "Include conf.d/*\r\nHost web\n  HostName web.prod.example.com\n",
    "~/.ssh/conf.d/work": "Host db\n  HostName db.prod.example.com\nHost other\n",
  });
  const verdicts = ["db", "web", "other"].map(async (host) => (await inShell(`ssh ${host} docker stop api`)).verdict);
  expect(await Promise.all(verdicts)).toEqual(["ask", "ask", "allow"]);
});

test("only a database file that is certainly absent holds nothing", async () => {
  const { inShell, atTerminal } = machineWith({
    "shop.db": "rows",
    "schema.sql": "DROP TABLE a;\nCREATE TABLE a (id);\n",
  });
  const starts = ["sqlite3 shop.db", "sqlite3 file:shop.db", "sqlite3 s*.db", "cp shop.db a.db && sqlite3 a.db"];
  for (const start of [...starts, "sqlite3 a.db '.open shop.db'", "docker exec web sqlite3 a.db", "sqlite3 $DB"])
    expect.soft((await inShell(`${start} 'DROP TABLE users; CREATE TABLE users (id)'`)).verdict, start).toBe("ask");
  expect((await inShell("sqlite3 a.db 'DROP TABLE users; CREATE TABLE users (id)'")).verdict).toBe("allow");
  expect((await atTerminal("sqlite3 a.db 'DROP TABLE users; CREATE TABLE users (id)'")).verdict).toBe("ask");
  expect((await inShell("sqlite3 a.db < schema.sql")).verdict).toBe("allow");
  expect((await inShell("sqlite3 a.db 'DROP TABLE users'")).verdict).toBe("ask");
});
