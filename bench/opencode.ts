import { inPackage } from "../src/setup/build/package-root.ts";
import { FAILURE, timeEach } from "./calls.ts";
import type { Benchmark } from "./types.ts";

const NAME = "host/opencode";

export const opencode: Benchmark = async ({ base, env, project }, { lines, wanted }) => {
  if (!wanted(NAME)) return [];
  // The plugin runs in this process, and finds the user's folders through its environment.
  process.env = { ...env };
  const { default: plugin } = await import(inPackage("dist/opencode/secondlook.js"));
  const hooks = await plugin.server({ directory: project }, { systemRoot: `${base}/root`, onError: "block" });
  const milliseconds = await timeEach(lines, (command) =>
    hooks["tool.execute.before"]({ tool: "bash" }, { args: { command } }).catch((refusal: Error) => {
      if (FAILURE.test(refusal.message)) throw refusal;
    }),
  );
  return [{ name: NAME, milliseconds, note: "a call of the loaded plugin" }];
};
