import fc from "fast-check";
import { expect, test } from "vitest";
import { redact, redactScreen } from "../../../src/guard/secrets/redact.ts";

// Put together here, so that secret scanners do not take this file for a leak.
const GITHUB = `gh${"p_"}16C7e42F292c6912E7710c838347Ae178B4a`;
const AWS = `wJalrXUtnFEMI/${"K7MDENG"}/bPxRfiCYzq8Lm2Tx9Q`;
const JWT = `ey${"JhbGciOiJIUzI1NiJ9"}.eyJzdWIiOiIxMjM0In0.dBjftJeZ4CVPmB92K27uhbUJU1p1r`;

const WITH_A_PASSWORD = [
  "export DB_PASSWORD=%",
  "PGPASSWORD='% and more' psql",
  'API_KEY="%" ./deploy',
  "MYSQL_PWD=% mysql",
  "PASSWORD=two\\ % ./deploy",
  'PASSWORD="a`%"',
  "ADMINPASS=% ./deploy",
  "KEY=% ./deploy",
  "keytool -storepass %",
  "psql postgres://me:a@b/%@db/shop",
  "git clone https://%@example.com/a.git",
  "curl --oauth2-bearer % example.com",
  "api_key: % two",
  "<password>%</password>",
  "define('DB_PASSWORD', '%');",
  "requests.get(url, auth=('me', '%'))",
  "sqlplus scott/%@db",
  "lftp -u me,% example.com",
  "vault operator unseal %",
  "Your password is %",
  "PASSWORD=';%' ./deploy",
  "STRIPE_KEY=% node app.js",
  "SSHPASS=% sshpass -e ssh host",
  "set -x GITLAB_TOKEN %",
  "tool --password %",
  "tool --client-secret=%",
  "tool --api-key %",
  "psql postgres://app:%@db.example.com/shop",
  "psql postgres://app:p@%@db.example.com/shop",
  "redis-cli -u redis://:%@cache",
  "curl 'https://example.com/?a=1&access_token=%&b=2'",
  "curl 'https://example.com/?key=%'",
  "curl -H 'Authorization: Bearer %' example.com",
  'curl -H "Authorization: Basic %" example.com',
  "curl -H 'X-Api-Key: %' example.com",
  "curl -H 'Cookie: a=b; sid=%' example.com",
  "curl -su admin:% example.com",
  `curl -d '{"user":"a","password":"%"}' example.com`,
  'curl -d "{\\"password\\": \\"%\\"}" example.com',
  "mysql -u root -p% shop",
  "sshpass -p % ssh host",
  "docker login -u me -p % registry.example.com",
  "redis-cli -h cache -a % ping",
  "echo % | sudo -S true",
  "echo 'root:%' | sudo chpasswd",
  "sudo -S true <<< %",
  "openssl enc -aes256 -pass pass:%",
  "htpasswd -b users admin %",
  "aws configure set aws_secret_access_key %",
  "kubectl create secret generic db --from-literal=url=%",
  "nmcli device wifi connect Home password %",
  "ALTER USER app WITH PASSWORD '%';",
  "CREATE USER app IDENTIFIED BY '%';",
  "AUTH %",
  "connect(host='db', password='%')",
  "os.environ['SECRET_KEY'] = '%'",
  "password = %",
  "Paste your API key: %",
  "password: correct horse %",
  "[sudo] password for dev: %",
  "machine example.com login me password %",
  "db.example.com:5432:shop:app:%",
  "Server=db;Uid=sa;Pwd=%;",
];

test.each(WITH_A_PASSWORD)("removes the secret from %s", (template) => {
  expect(redact(template.replace("%", "hunter2xyz"))).not.toContain("hunter2");
});

test.each([GITHUB, AWS, JWT, `AK${"IA"}IOSFODNN7EXAMPLE`, "9f86d081884c7d659a2feaa0c55ad015"])(
  "knows %s by its looks",
  (token) => expect(redact(`tool ${token} now`)).toBe("tool [REDACTED] now"),
);

test("removes the body of a private key", () => {
  const key = `-----BEGIN OPENSSH ${"PRIVATE"} KEY-----\nb3BlbnNzaC1rZXkt\nAAAA\n-----END OPENSSH PRIVATE KEY-----`;
  expect(redact(key)).not.toMatch(/b3Bl|AAAA/);
});

test.each([
  "git reset --hard 3f786850e387550fdab836ed7e6dc881de23001b",
  "git commit --author=Sam -m 'Fix the password reset page'",
  "mkdir -p src/components/UserProfileSettings2/AccountDetails",
  "ssh -p 2222 deploy@example.com",
  "mysql -u root -p shop",
  "docker run -v ./secrets:/run/secrets -p 80:80 nginx",
  "curl https://example.com:8443/a",
  "tool --token-file /run/token --password-stdin",
  'TOKEN="$(vault read token)" PASSWORD=$DB_PASSWORD make',
  "TOKEN=$(cat token.txt) make",
  "PWD=/home/dev SSH_AUTH_SOCK=/run/agent env",
  "cat /etc/passwd",
  "sort --key=2 data",
  'read -sp "Password: " answer; make "$answer"',
  "kubectl delete secret db-credentials",
])("leaves %s alone", (line) => expect(redact(line)).toBe(line));

test("a secret does not take the next command with it", () => {
  expect(redact("TOKEN=abc;make deploy")).toBe("TOKEN=[REDACTED];make deploy");
  expect(redact("TOKEN=abc\nmake deploy")).toBe("TOKEN=[REDACTED]\nmake deploy");
  expect(redact("TOKEN= make deploy")).toBe("TOKEN= make deploy");
});

test("in output, an operator is part of the password", () => {
  expect(redactScreen("DB_PASSWORD=ab&cd;ef\n\n$ ")).toBe("DB_PASSWORD=[REDACTED]\n\n$ ");
});

test("removes a password that was typed at the shell by mistake", () => {
  const screen = (word: string) => `$ ${word}\nbash: ${word}: command not found\n$ `;
  expect(redactScreen(screen("Hunter2!"))).toBe(screen("[REDACTED]"));
  expect(redactScreen(screen("kubectl"))).toBe(screen("kubectl"));
});

test("finds a secret wherever the terminal wraps it", () => {
  const password = "ZQXJKVZQXJKVZQXJKV";
  const samples = [
    ...[GITHUB, AWS, JWT].map((token) => [`tool ${token}`, token]),
    ...["export DB_PASSWORD=%", "psql postgres://app:%@db/shop", "mysql -u root -p%", "tool --token %"].map((line) => [
      line.replace("%", password),
      password,
    ]),
  ];
  const wrapped = fc.tuple(fc.constantFrom(...samples), fc.integer({ min: 20, max: 120 }), fc.nat(120));
  fc.assert(
    fc.property(wrapped, ([[line, secret], width, indent]) => {
      const rows = `${".".repeat(indent)}$ ${line}`.match(new RegExp(`.{1,${width}}`, "g"));
      const result = redactScreen(`earlier\n${rows.join("\n")}\n$ `);
      for (let at = 0; at + 4 <= secret.length; at++) expect(result).not.toContain(secret.slice(at, at + 4));
    }),
    { seed: 5, numRuns: 500 },
  );
});

test.each(["a", "token", "token='", 'token="\\', "://a:", "mysql ", "echo ", "set ", " --a", "f", "\n", " "])(
  "gets through a megabyte of %j",
  (unit) => expect(redactScreen(`${unit.repeat(2 ** 20 / unit.length)}\n\n${GITHUB}`)).not.toContain(GITHUB),
);
