import { execFileSync } from "node:child_process";
import { createHash, generateKeyPairSync } from "node:crypto";
import { readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { holdsSecret, isSecretOnDisk } from "../../../src/facts/secrets/on-disk.ts";
import { sandbox } from "../../support/sandbox.ts";

/** Looks generated, and opens nothing. */
const noise = (length: number) =>
  createHash("sha512").update("noise").digest("base64").replace(/\W/g, "").slice(0, length);

const { privateKey, publicKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
const KEY = privateKey.export({ type: "pkcs8", format: "pem" }).toString();
const TOKEN = `ghp_${noise(36)}`;

/** The answer for the first of the files, which must be the same from the disk and from its bytes. */
function isSecret(files: Record<string, string | Buffer>): boolean {
  const { write } = sandbox();
  const [path = ""] = Object.entries(files).map(([name, content]) => write(name, content));
  const answer = isSecretOnDisk(path, statSync(path).size);
  expect(holdsSecret(path, readFileSync(path))).toBe(answer);
  return answer;
}

test.each<[string, Record<string, string | Buffer>]>([
  ["an age key", { "key.txt": `# created: today\nAGE-SECRET-KEY-1${noise(58).toUpperCase()}\n` }],
  ["a key after a blank line", { deploy: `\r\n${KEY.replaceAll("\n", "\r\n")}` }],
  ["a key in YAML", { "values.yaml": `tls:\n  key: |\n${KEY.replace(/^/gm, "    ")}` }],
  ["a key in JSON", { "a.json": JSON.stringify({ a: { b: KEY } }) }],
  ["a key in base64", { "ci.txt": Buffer.from(KEY).toString("base64") }],
  ["a key in DER", { "a.der": privateKey.export({ type: "pkcs8", format: "der" }) }],
  ["a key in UTF-16", { "a.txt": Buffer.from(`\ufeffnotes\r\n${KEY}`, "utf16le") }],
  ["a key in a file that is named as a certificate", { "cert.pem": KEY }],
  ["a token in code", { "upload.py": `TOKEN = "${TOKEN}"\n` }],
  ["a token at the end of a long file", { "run.log": `${"GET /\n".repeat(500_000)}${TOKEN}` }],
  ["a token across two pieces", { "run.log": `${"\n".repeat(2 ** 20 - 10)}${TOKEN}` }],
  ["a token after an escape", { "a.json": JSON.stringify(`token:\n${TOKEN}`) }],
  ["a password in settings", { "app.ini": "\ufeff[db]\r\npassword = hunter2x\r\n" }],
  ["a password in a URL", { "notes.txt": `postgres://app:${noise(12)}@db/shop\n` }],
  ["a password in a script", { "set-up.sh": "export DB_PW=sunshine\n" }],
  ["a generated password in code", { "settings.py": `SECRET_KEY = '${noise(40)}'\n` }],
  ["a kubeconfig", { "staging.yaml": "kind: Config\nusers:\n- name: a\n  user:\n    token: sunshine\n" }],
  ["a cluster's Secret", { "db.yaml": "kind: Secret\nstringData:\n  url: sunshine\n" }],
  [
    "a git-crypt file",
    { "private/a/plan.txt": "a", ".gitattributes": "private/** filter=git-crypt diff=git-crypt\r\n" },
  ],
  [
    "a sops file",
    { "env/prod/a.yaml": "a: b", ".sops.yaml": "creation_rules:\n  - path_regex: env/prod/.*\\.yaml$\n" },
  ],
  ["the plain twin of an encrypted file", { "prod.yaml": "a: b", "prod.enc.yaml": "a: ENC[b]" }],
  ["a sops file by a choice", { "a.dev.yaml": "a: b", ".sops.yaml": "- path_regex: \\.(dev|prod)\\.ya?ml$\n" }],
  ["a file that is named as encrypted, and is not", { "a.sops.yaml": "a: b" }],
  ["a private web key", { "a.json": JSON.stringify(privateKey.export({ format: "jwk" })) }],
  ["a password in XML", { "settings.xml": `<server><password>${noise(12)}</password></server>` }],
  ["a key in a connection string", { "a.txt": `AccountName=a;AccountKey=${noise(40)}==;Suffix=b` }],
  ["a wallet's words", { "a.txt": `mnemonic: ${"legal winner thank year ".repeat(3)}` }],
  ["a KeePass store", { store: Buffer.from("03d9a29a67fb4bb500000400", "hex") }],
  ["a history", { ".psql_history": "select 1;\n" }],
])("%s is secret", (_, files) => expect(isSecret(files)).toBe(true));

test.each<[string, Record<string, string | Buffer>]>([
  ["code that mentions a password", { "login.py": 'password = input("Password: ")\ntoken = sha256sum2\n' }],
  ["code that knows a key's header", { "pem.js": 'const HEADER = "-----BEGIN PRIVATE KEY-----";\n' }],
  ["a made-up token", { "a.txt": `ghp_${"x".repeat(36)} AKIAIOSFODNN7EXAMPLE sk-learn-and-a-great-many-other-words` }],
  ["a test's token", { "a.test.js": 'const token = "ghp_1234567890abcdefghijklmnopqrstuvwxyz";' }],
  ["a lock file", { "package-lock.json": JSON.stringify({ "js-tokens": { integrity: `sha512-${noise(80)}` } }) }],
  ["a public key", { "signer.pem": publicKey.export({ type: "spki", format: "pem" }) }],
  ["a public web key", { "a.json": JSON.stringify(publicKey.export({ format: "jwk" })) }],
  ["what sops has encrypted", { "a.sops.yaml": `password: ENC[AES256_GCM,data:${noise(20)}]` }],
  ["a translation", { "de.json": '{"password": "Passwort", "key": "ctrl+shift+f12"}' }],
  ["a reference", { "compose.yaml": "DB_PASSWORD: ${DB_PASSWORD}\nPOSTGRES_PASSWORD: mysecretpassword\n" }],
  ["a Secret's template", { "db.yaml": "kind: Secret\ndata:\n  url: {{ .Values.url }}\n" }],
  ["what git-crypt leaves alone", { "plan.txt": "a", ".gitattributes": "private/** filter=git-crypt\n* text\n" }],
  ["YAML beside sops's rule for all of it", { "ci.yaml": "a: b", ".sops.yaml": "- path_regex: .*\\.ya?ml$\n" }],
])("%s is not", (_, files) => expect(isSecret(files)).toBe(false));

test("a link is not followed, and a pipe is not opened", () => {
  const { write, project } = sandbox();
  symlinkSync(write("a.txt", KEY), `${project}/link`);
  execFileSync("mkfifo", [`${project}/pipe`]);
  expect(["link", "pipe", "absent"].filter((name) => isSecretOnDisk(`${project}/${name}`, 100))).toEqual([]);
});
