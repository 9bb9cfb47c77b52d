import { writeFileSync } from "node:fs";
import { execa } from "execa";

// Only judged, never run. The most common come first.
const TYPICAL_LINES = [
  "ls -la ~/src | grep -v 'a b' > /dev/null",
  'git status && cat "$HOME"/*.md',
  "find . -name '*.ts' -exec wc -l {} +",
  "for f in $(ls); do echo ${f%.txt}; done",
  "npm test",
  "docker ps",
  "git reset --hard",
  "sudo rm -r ../other",
];

/**
 * Runs a handler that was built to record what it touches. Gives the order files with which Bun puts that code side by
 * side, so that a start reads fewer pages.
 */
export function recordOrder(recorder: Uint8Array, folder: string): Promise<string[]> {
  writeFileSync(`${folder}/recorder`, recorder, { mode: 0o755 });
  return Promise.all(
    TYPICAL_LINES.map(async (command, index) => {
      const order = `${folder}/${index}.order`;
      await execa(`${folder}/recorder`, ["--system-root", folder], {
        input: JSON.stringify({ version: 1, command, cwd: `${folder}/project` }),
        env: { HOME: folder, BUN_AOT_ORDER_OUT: order, SECURE_TERMINAL_AI: "/bin/false" },
        extendEnv: false,
      });
      return order;
    }),
  );
}
