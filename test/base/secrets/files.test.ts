import { expect, test } from "vitest";
import { isSecretFile } from "../../../src/base/secrets/files.ts";

test.each([
  ".env",
  "app/.env.local",
  "PROD.ENV",
  "/home/dev/.ssh/work",
  "tls/server.key",
  ".env~",
  "#.env#",
  ".netrc.bak",
  "..netrc.swp",
  ".pgpass.2024-01-31",
  ".npmrc.~1~",
  "credentials (1).json",
  "secrets.old.yaml",
  "/home/dev/.ssh.bak/work",
  "/home/dev/.kube/staging",
  "prod-kubeconfig.yaml",
  "values.dec.yaml",
  ".mozilla/firefox/a.default/key4.db",
  ".config/chromium/Profile 1/Login Data",
  ".config/Bitwarden/data.json",
  "a/terraform.tfstate.backup",
])("%s is secret", (path) => expect(isSecretFile(path)).toBe(true));

test.each([
  ".env.example",
  "/home/dev/.ssh/id_rsa.pub",
  "src/env.ts",
  "src/credentials.py",
  ".env/bin/python",
  "talk.key",
  ".env.example.bak",
  "notes.txt~",
  "-1".repeat(30_000),
  "/home/dev/.kube/cache/a.json",
])("%# is not", (path) => expect(isSecretFile(path)).toBe(false));
