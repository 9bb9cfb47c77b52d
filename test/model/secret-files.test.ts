import { expect, test } from "vitest";
import { isSecretFile } from "../../src/model/secret-files.ts";

test.each([
  ".env",
  "app/.env.local",
  "PROD.ENV",
  "/home/dev/.ssh/work",
  "tls/server.key",
  "a/terraform.tfstate.backup",
])("%s is secret", (path) => expect(isSecretFile(path)).toBe(true));

test.each([
  ".env.example",
  "/home/dev/.ssh/id_rsa.pub",
  "src/env.ts",
  "src/credentials.py",
  ".env/bin/python",
  "talk.key",
])("%s is not", (path) => expect(isSecretFile(path)).toBe(false));
