import { expect, test, vi } from "vitest";
import { situation } from "../support/situations.ts";

// As if a bundler had lost these exports.
vi.mock("dotenv", () => ({ parse: undefined }));
vi.mock("js-yaml", () => ({ load: undefined, YAMLException: class extends Error {} }));

test.each([
  ["npx prisma migrate deploy", { ".env": "DATABASE_URL=postgres://db.prod.example.com/app\n" }],
  ["task clean", { "Taskfile.yml": "version: 3\ntasks:\n  clean: echo done\n" }],
])("%s asks if our reader of its file is broken", async (line, files) => {
  expect(await situation({ files }).outcome(line)).toBe("ask input.unchecked");
});
