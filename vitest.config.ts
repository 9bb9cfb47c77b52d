import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const protocol = fileURLToPath(new URL("protocol/src", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@secondlook\/protocol$/, replacement: `${protocol}/index.ts` },
      { find: /^@secondlook\/protocol\/(.+)$/, replacement: `${protocol}/$1.ts` },
    ],
  },
  test: { include: ["test/**/*.test.ts"], testTimeout: 60_000, hookTimeout: 120_000 },
});
