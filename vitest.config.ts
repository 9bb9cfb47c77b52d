import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const protocol = fileURLToPath(new URL("protocol/src", import.meta.url));

export default defineConfig(({ mode }) => ({
  plugins: [
    {
      // As the bundlers do, for `with { type: "text" }`.
      name: "shell-snippets",
      transform: (text, path) => (/\.(bash|fish|zsh)$/.test(path) ? `export default ${JSON.stringify(text)}` : null),
    },
  ],
  resolve: {
    alias: [
      { find: /^@secondlook\/protocol$/, replacement: `${protocol}/index.ts` },
      { find: /^@secondlook\/protocol\/(.+)$/, replacement: `${protocol}/$1.ts` },
    ],
  },
  test:
    // These checks install from registries or need the terminal's checkout, so they have commands of their own.
    ["packages", "real-agents", "terminal"].includes(mode)
      ? { include: [`test/${mode}/*.check.ts`], fileParallelism: false, testTimeout: 900_000, hookTimeout: 900_000 }
      : { include: ["test/**/*.test.ts"], testTimeout: 60_000, hookTimeout: 120_000 },
}));
