import { expect, test } from "vitest";
import { situation } from "../support/situations.ts";

test.each([
  ["php artisan key:generate", { ".env": "APP_KEY=base64:placeholder\n" }, "ask write.secrets"],
  ["php artisan key:generate", { ".env": "APP_KEY=\nDB_PASSWORD=placeholder\n" }, "allow"],
  ["php artisan key:generate --show", { ".env": "APP_KEY=base64:placeholder\n" }, "allow"],
  ["vercel env pull", { ".env.local": "API_TOKEN=placeholder\n" }, "ask write.secrets"],
  ["vercel env pull --environment preview .env", { ".env": "API_TOKEN=placeholder\n" }, "ask write.secrets"],
  ["vercel env pull", { ".env": "API_TOKEN=placeholder\n" }, "allow"],
])("%s among %j gets %s", async (line, files, outcome) => {
  expect(await situation({ files }).outcome(line)).toBe(outcome);
});
