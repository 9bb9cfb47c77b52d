import { expect, test } from "vitest";
import { mayBeSecret } from "../../../src/base/secrets/settings.ts";

test.each([
  ["MYSQL_PWD", "yesterday"],
  ["DB_PW", "yesterday"],
  ["API_TOKEN", "/starts/like/a/path"],
  ["MASTER", "hunter2"],
  ["X", "qZjVkWpL"],
  ["DATABASE_URL", "postgres://app:yesterday@db/shop"],
  ["REPORT_URL", "https://example.com/a?code=yesterday"],
  ["CONNECTION", "host=db password=yesterday"],
])("%s=%s is secret", (name, value) => expect(mayBeSecret(name, value)).toBe(true));

test.each([
  ["OLDPWD", "/srv"],
  ["KEY_DIR", "~/keys"],
  ["OUT", "/tmp/tmp.Xk3v9qZa"],
  ["BUILD_DIR", "build/x86arm64"],
  ["STAGE", "prod-eu-1"],
  ["NAME", "MyProject"],
  ["EMPTY", ""],
])("%s=%s is not", (name, value) => expect(mayBeSecret(name, value)).toBe(false));
