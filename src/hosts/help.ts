import manifest from "../../package.json" with { type: "json" };
import { AGENTS, SHELLS, TERMINAL } from "./names.ts";

export const version: string = manifest.version;

export const help = (name: string): string => `Usage: ${name} [options]

Reads one request on stdin and writes one reply. A host starts it: see \`secondlook install\`.

Options:
  --host NAME        whose request it is (default: ${TERMINAL})
                     agents: ${AGENTS.join(", ")}
                     shells: ${SHELLS.join(", ")}
  --profile NAME     default, strict or read-only (default: the policy's)
  --on-error MODE    allow or block a line that cannot be checked (default: command_hook_on_error)
  --timeout SECONDS  how long the host waits (default: command_hook_timeout)
  --model-command C  the judge's model, unless SECURE_TERMINAL_AI or the policy names one
  --system-root DIR  look for /etc and /usr under this folder
  -V, --version      print the version
  -h, --help         print this help`;
