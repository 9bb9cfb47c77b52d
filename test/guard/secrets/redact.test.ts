import fc from "fast-check";
import { expect, test } from "vitest";
import { allRules } from "../../../src/facts/catalogue.ts";
import { redact, redactQuoting, redactRecognised } from "../../../src/guard/secrets/redact.ts";
import { sandbox } from "../../support/sandbox.ts";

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
  "WALLET_MNEMONIC=% ./deploy",
  "SEED_PHRASE='two % words' ./deploy",
  "DBPW=% PEPPER=% JWT=% DB_CREDS=% ./deploy",
  "docker run -e masterKey=% -e dbPw=% img",
  "tool --opt=password=%",
  "KEY ?= %",
  'password: str = "plain %"',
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
  "mysqladmin -u root password %",
  "bw unlock %",
  "redis-cli -u redis://%@cache.example.com flushall",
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

test.each(WITH_A_PASSWORD)("removes even a plain word from %s", (template) => {
  expect(redact(template.replace("%", "yesterday"))).not.toContain("yesterday");
});

const UNLABELLED = [
  "curl https://example.com/hooks/%/run",
  "tool -p% --%",
  "git push https://%@example.com/a.git",
  "%",
];

test("removes a made-up secret of any length and case, wherever it stands", () => {
  const secrets = fc.oneof(
    fc.constantFrom("hunter2", "Summer2024", "Tr0ub4dor", "s3cret", "admin123", "qzjvkwpl", "483920", "пароль"),
    ...[/^[a-z]\d[a-zA-Z\d]{4,30}$/, /^[a-z]{9,20}$/, /^[A-Z]{9,20}$/, /^[a-zA-Z]{9,20}$/].map((shape) =>
      fc.stringMatching(shape),
    ),
  );
  fc.assert(
    fc.property(fc.constantFrom(...UNLABELLED, ...WITH_A_PASSWORD), secrets, (template, secret) => {
      expect(redact(template.replaceAll("%", secret))).not.toContain(secret);
    }),
    { seed: 5, numRuns: 1000 },
  );
});

test.each(["CorrectHorseBattery", "bluefalcon", "aB3$x9!Qz#7k", "550e8400-e29b-41d4-a716-4466"])(
  "leaves nothing of %s",
  (secret) => expect(redact(`tool open ${secret}`)).toMatch(/^tool open (?:\[REDACTED\]-?)+$/),
);

test("the name of a real file or program is no password", () => {
  const { project, env, write, home } = sandbox();
  write("q3x7report/Zk9a.txt", "");
  write(`${home}/bin/xq7tool`, "", 0o755);
  const line = "xq7tool q3x7report/Zk9a.txt q3x7report/Zk9b.txt";
  const origin = { cwd: project, env: { ...env, PATH: `${home}/bin` } };
  expect(redact(line, origin)).toBe("xq7tool q3x7report/Zk9a.txt q3x7report/[REDACTED].txt");
  expect(redact(line)).not.toMatch(/xq7|q3x7|Zk9/);
});

test("the name of a real branch is no password", () => {
  const { project, env, write } = sandbox();
  write(".git/refs/heads/fix/q3x7", "");
  expect(redact("git push origin fix/q3x7 fix/z9k4", { cwd: project, env })).toBe(
    "git push origin fix/q3x7 fix/[REDACTED]",
  );
});

test("a quotation loses the secrets of its line", () => {
  expect(redactQuoting("Deletes yesterday and Xk3v9q.", "tool --password yesterday")).toBe(
    "Deletes [REDACTED] and [REDACTED].",
  );
});

test.each([GITHUB, AWS, JWT, `AK${"IA"}IOSFODNN7EXAMPLE`, "9f86d081884c7d659a2feaa0c55ad015"])(
  "knows %s by its looks",
  (token) => expect(redactRecognised(`tool ${token} now`)).toBe("tool [REDACTED] now"),
);

test("removes the body of a private key", () => {
  const key = `-----BEGIN OPENSSH ${"PRIVATE"} KEY-----\nb3BlbnNzaC1rZXkt\nAAAA\n-----END OPENSSH PRIVATE KEY-----`;
  expect(redact(key)).not.toMatch(/b3Bl|AAAA/);
});

test.each([
  "git reset --hard 3f786850e387550fdab836ed7e6dc881de23001b",
  "git commit --author=Sam -m 'Fix the password reset page'",
  "mkdir -p src/components/UserProfileSettings/AccountDetails",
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
  "acmectl cluster teardown prod-eu --skip-snapshots",
  "sudo dd if=/dev/zero of=/dev/nvme0n1p2 bs=4M",
  "tar -xzvf backup-20240131.tar.gz -C /srv/web01",
  "kill -9 1234567",
  "ssh prod1 sudo systemctl stop postgresql",
  "git restore src/cart.py",
  "mongosh --eval 'db.orders.deleteMany({})'",
])("leaves %s alone", (line) => expect(redact(line)).toBe(line));

test("a secret does not take the next command with it", () => {
  expect(redact("TOKEN=abc;make deploy")).toBe("TOKEN=[REDACTED];make deploy");
  expect(redact("TOKEN=abc\nmake deploy")).toBe("TOKEN=[REDACTED]\nmake deploy");
  expect(redact("TOKEN= make deploy")).toBe("TOKEN= make deploy");
});

test.each(["a", "token", "token='", 'token="\\', "://a:", "mysql ", "echo ", "set ", " --a", "Xk3v9 ", "\n", " "])(
  "gets through a long run of %j",
  (unit) => expect(redact(`${unit.repeat(2 ** 15 / unit.length)}\n\n${GITHUB}`)).not.toContain(GITHUB),
);

test.each([
  "Drops 2 commits that only topic has: 64d31f8 Fix the page, 9d46a7a Import.",
  "Drops 20 stashes.",
  "Deletes 3 files (1.5 kB).",
  "Drops 1 stash: WIP on main: 84123f2 Add a list.",
  "Changes where and how secondlook guards you.",
  "make distclean",
])("keeps %s readable", (text) => expect(redact(text)).toBe(text));

test("no rule's reason is garbled", async () => {
  const reasons = (await allRules()).flatMap(({ reason }) => (typeof reason === "string" ? reason : []));
  expect(reasons.length).toBeGreaterThan(100);
  expect(reasons.filter((reason) => redactQuoting(reason, "") !== reason)).toEqual([]);
});
