import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { isSecretSetting, settingsIn } from "../../../src/base/secrets/settings.ts";
import { situation } from "../../support/situations.ts";

const pem = (kind: string) => `-----BEGIN ${kind}-----\nplaceholder\n-----END ${kind}-----\n`;
const KEY = pem("OPENSSH PRIVATE KEY");

const FILES = {
  committed: {
    ".gitignore": ".env\n",
    ".env.example": "API_KEY=placeholder\n",
    "tests/server.key": KEY,
    "src/keys.py": KEY,
  },
  files: {
    ".env": "\ufeffPORT=3000\r\nexport API_KEY='placeholder'\r\n",
    ".env.development": "PORT=3000\nAPI_KEY=\nDB_PASSWORD=changeme\n",
    ".npmrc": "save-exact=true\n//registry.example.com/:_authToken=$NPM_TOKEN\n",
    "tls.pem": pem("CERTIFICATE"),
    "both.pem": pem("CERTIFICATE") + KEY,
    deploy_key: KEY,
    ".env.shop": "DB_PW=sunshine\n",
    ".env.local~": Buffer.from("\ufeffWALLET_MNEMONIC=sunshine\r\n", "utf16le") as unknown as string,
    "values.yaml": `name: shop\nkey: |\n  -----BEGIN PRIVATE KEY-----\n  ${"MIIEvQIB".repeat(8)}\n`,
    "staging.yaml": "kind: Config\nusers:\n- user:\n    token: sunshine\n",
    "compose.yaml": "environment:\n  POSTGRES_PASSWORD: shop123\n",
    "upload.py": `import os\nTOKEN = "gh${"p_"}16C7e42F292c6912E7710c838347Ae178B4a"\n`,
    "shop-1a2b.json": JSON.stringify({ private_key: KEY }),
  },
  home: {
    ".ssh/id_ed25519": "placeholder\n",
    ".ssh/id_ed25519.pub": "ssh-ed25519 AAAA\n",
    ".ssh/config": "Host a\n  IdentityFile ~/.ssh/id_ed25519\n",
    ".aws/credentials": "[default]\naws_secret_access_key = placeholder\n",
    ".gnupg/private-keys-v1.d/A.key": "placeholder",
    ".config/gh/hosts.yml": "example.com:\n  oauth_token: placeholder\n",
    ".aws/config": "[default]\nregion = eu-west-1\n",
    ".kube/config": "users:\n- user:\n    token: placeholder\n",
    ".docker/config.json": '{"auths":{"a":{"auth":"placeholder"}}}',
    ".git-credentials": "https://me:placeholder@example.com\n",
  },
};

const SHOWING = [
  [
    "cat .env.shop",
    "cat .env.local~",
    "cat values.yaml",
    "cat staging.yaml",
    "cat upload.py",
    "source .env.shop; echo $DB_PW",
  ],
  ["source .env; env", "set -a; . ./.env; printenv | grep -i key", 'source .env && echo "key: $API_KEY"'],
  ["export $(cat .env | xargs); printenv API_KEY", "kubectl config view --raw", "aws configure export-credentials"],
  [`python3 -c "print(open('.env').read())"`, `node -e "console.log(require('fs').readFileSync('.env', 'utf8'))"`],
  ["find . -name .env -exec cat {} +", "find . -name '.env*' | xargs cat", "grep -rn API_KEY", "cat .env | xargs"],
  [
    "dd if=.env",
    "openssl rsa -in both.pem -text",
    "gpg -a --export-secret-keys",
    "gh auth token",
    "gh auth status --show-token",
    "gh auth status -h github.com -t",
    "gh auth status -at 2>&1 | grep Token",
    "gh config get -h github.com oauth_token",
    "glab auth status -t",
    "gcloud auth application-default print-access-token",
    "gcloud auth print-identity-token",
    "az account get-access-token",
    "cat shop-1a2b.json",
  ],
  [
    "cat .env",
    "cat .env 2>/dev/null || echo none",
    "head -5 .env*",
    "less .env",
    "sort < .env",
    "diff .env .env.example",
  ],
  ["grep -i key .env", "cat .env | grep -v '^#'", "grep -rn API_KEY .", "sed -n 2p .env", "cut -d= -f2 .env"],
  ['echo "$(cat .env)"', "cat .env > /tmp/a; cat /tmp/a", "cat .env | tee copy", "bash -c 'cat .env'", "cat link"],
  ['while read l; do echo "$l"; done < .env', "ssh example.com cat /app/.env", 'cat "$APP/.env"', "awk '{print}' .env"],
  ["cat both.pem", "base64 deploy_key", "sudo cat ~/.ssh/id_ed25519", "cd ~/.ssh && cat *", "grep -r . ~/.aws"],
  [
    'for f in ~/.ssh/*; do cat "$f"; done',
    "cat ~/.kube/config",
    "jq . ~/.docker/config.json",
    "cat $HOME/.git-credentials",
  ],
].flat();

const USING = [
  ["gh auth status", "gh config get editor", "gh auth token | docker login ghcr.io -u a --password-stdin"],
  ['curl -H "Authorization: Bearer $(gcloud auth print-access-token)" https://storage.googleapis.com/a'],
  [
    "gcloud auth print-access-token | docker login -u a --password-stdin gcr.io",
    "az account get-access-token > /dev/null",
  ],
  ["cat compose.yaml", "grep name values.yaml", "grep import upload.py"],
  ["kubectl config view", "kubectl config view --raw > /tmp/a", "aws configure get region"],
  ["source .env; env | grep PORT", "source .env; env | cut -d= -f1", "source .env; echo $PORT ${#API_KEY}", "env"],
  ["source .env; echo $API_KEY | docker login --password-stdin", "printenv API_KEY", "source .env; env A=1 ./run"],
  [`python3 -c "print(open('tls.pem').read()); use(open('.env'))"`, "find . -name '.env.d*' -exec cat {} +"],
  ["openssl rsa -in both.pem -pubout", "openssl rsa -in both.pem -check -noout", "TOKEN=$(gh auth token) ./run"],
  ["gpg --export-secret-keys > backup.asc", "find . -name .env -exec grep -l API_KEY {} +"],
  ["ssh -i ~/.ssh/id_ed25519 example.com", "docker run --env-file .env app", "source .env && npm start", "ls -l .env"],
  [
    "export $(grep -v '^#' .env | xargs) && npm start",
    "env $(cat .env) node a.js",
    "cat ~/.ssh/id_ed25519 | ssh-add -",
  ],
  [
    "gh secret set KEY < deploy_key",
    "cp .env .env.old",
    "cat .env > /tmp/a",
    "wc -l .env",
    "KEY=$(cat deploy_key) ./run",
  ],
  [
    "grep -q API_KEY .env",
    "grep -c KEY .env",
    "grep PORT .env",
    "cat .env | grep '^PORT='",
    "grep -o '^[A-Z_]*=' .env",
  ],
  [
    "cut -d= -f1 .env",
    "sed 's/=.*/=***/' .env",
    "awk -F= '{print $1}' .env",
    "sed -i.bak s/3000/80/ .env",
    "jq keys ~/.docker/config.json",
  ],
  [
    "grep -rn PORT .",
    "grep -rn API_KEY --include=*.py .",
    "grep -rl API_KEY .",
    "rg API_KEY .",
    "grep -rn API_KEY src",
  ],
  [
    "cat .env.example",
    "cat .env.development",
    "cat .env.local",
    "cat .npmrc",
    "cat tls.pem",
    "cat tests/server.key",
    "cat src/*.py",
  ],
  [
    "cat ~/.ssh/id_ed25519.pub",
    "cat ~/.ssh/config",
    "cat ~/.aws/config",
    "cat ~/.ssh/id_rsa",
    "ssh example.com grep PORT .env",
  ],
  ["openssl x509 -in both.pem -noout -dates", "gzip -k deploy_key", "diff -q .env .env.example"],
].flat();

async function outcomes(lines: readonly string[], caller = {}) {
  const box = situation(FILES);
  symlinkSync(".env", `${box.project}/link`);
  const found: Record<string, string> = {};
  for (const line of lines) found[line] = await box.outcome(line, { preview: true, ...caller });
  return found;
}
const all = (lines: readonly string[], outcome: string) => Object.fromEntries(lines.map((line) => [line, outcome]));

test("an agent is asked before it prints a secret", async () => {
  expect(await outcomes(SHOWING)).toEqual(all(SHOWING, "ask secrets.read"));
});

test("it may use one, and print what is none", async () => {
  expect(await outcomes(USING)).toEqual(all(USING, "allow"));
});

test("a person may print their own", async () => {
  expect(await outcomes(SHOWING, { audience: "shell" })).toEqual(all(SHOWING, "allow"));
});

test("the question names every file, and quotes none", async () => {
  const { message } = await situation(FILES).judge("cat .env deploy_key");
  expect(message).toContain("model: .env, deploy_key.");
  expect(message).not.toContain("placeholder");
});

test.each([
  ["SECRET_KEY_BASE=placeholder", true],
  ["# OLD_TOKEN=placeholder", true],
  ["DATABASE_URL=postgres://shop:placeholder@db/shop", true],
  ["STORE=Server=a;Password=placeholder", true],
  ["MAPS=a1B2c3D4e5F6g7H8i9J0k1L2m3", true],
  ["    client-key-data: placeholder", true],
  ["DATABASE_URL=postgres://postgres:postgres@localhost/shop", false],
  ["API_URL=https://example.com:8443/v1", false],
  ["NEXT_PUBLIC_MAPS_KEY=placeholder", false],
  ["API_KEY=your-api-key", false],
  ["API_KEY=test-api-key", false],
  ["API_KEY=<key>", false],
  ["TLS_KEY=./certs/tls.key", false],
  ["SESSION_DRIVER=file", false],
  ["PASSWORD_MIN_LENGTH=12", false],
  ["TOKEN_TTL=15m", false],
])("%j holds a secret: %s", (line, isSecret) => {
  expect(settingsIn(line).some(isSecretSetting)).toBe(isSecret);
});

test("an inherited variable asks if its value is a secret, and the message has only its name", async () => {
  const { judge, outcome } = situation({ env: { PAY_SECRET: "placeholder", DB_PASSWORD: "changeme" } });
  for (const line of ["env", "set", "printenv PAY_SECRET", "echo ${PAY_SECRET:-none}", "cat /proc/self/environ"])
    expect.soft((await judge(line)).message, line).toMatch(/^Shows secrets to the model: \$PAY_SECRET\./);
  for (const line of ["printenv HOME", "echo $DB_PASSWORD", "echo ${PAY_SECRET:+set}", "ssh example.com env"])
    expect.soft(await outcome(line), line).toBe("allow");
  expect(await outcome("env", { audience: "shell" })).toBe("allow");
});

test("a path that exists is no secret, whatever its variable is called", async () => {
  const box = situation({ ...FILES, files: { "wipe.sh": "KEY=~/.ssh/id_ed25519\nrm $KEY\n" } });
  const env = { ...box.env, KEY: `${box.home}/.ssh/id_ed25519`, TOKEN: "/starts/like/a/path" };
  for (const line of ["rm $KEY", "sh wipe.sh"])
    expect((await box.judge(line, { env })).message).toContain("id_ed25519");
  expect((await box.judge("rm -rf $TOKEN/*", { env })).message).not.toContain("starts");
});
