import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING } from "../../syntax/options.ts";
import { asCommand, asScript, type Launch } from "../../syntax/shell/launch.ts";
import { literal } from "../../syntax/shell/word.ts";
import { builds, NO_OPERAND, QUERIES_PACKAGES, queries, startsTool, works } from "../everyday.ts";
import { behind, operandsBehind } from "../operands.ts";
import { composerScript } from "../recipes/package-scripts.ts";
import { runner } from "../shell/wrapping.ts";
import { taskRunner } from "./tasks.ts";

const pythonRunner = runner("run", "with= p|python= project= directory= env-file= extra= group=");

const PYTHON_PROJECT = [startsTool("uv|poetry run"), builds("uv|poetry sync|install|lock", "", NO_OPERAND)];

/** `tool run ... -- command` */
export function behindDashes({ operands, afterDashes = [] }: Call): Launch[] {
  const own = operands.slice(0, operands.length - afterDashes.length);
  return own.some(({ text }) => ["run", "exec", "x"].includes(text)) ? asCommand(afterDashes) : [];
}

/** `nix develop -c terraform ...`, `nix run nixpkgs#terraform -- ...` */
function startedByNix(call: Call): Launch[] {
  const [verb, flake] = call.operands;
  const tool = verb?.text === "run" ? /^nixpkgs#(.+)/.exec(flake?.text ?? "")?.[1] : undefined;
  if (tool) return asCommand([literal(tool), ...(call.afterDashes ?? [])]);
  return asCommand(behind(call, ["-c", "--command"], "", LEADING)?.operands ?? []);
}

/** Programs that start a command with a project's tools or secrets at hand. */
export default [
  program({
    names: ["bundle", "bundler", "rbenv", "pyenv", "asdf", "nodenv", "goenv"],
    launches: runner("exec"),
    subcommands: [startsTool("bundle exec"), builds("bundle install|lock", "", NO_OPERAND)],
  }),
  program({ names: ["fnm", "opam"], launches: runner("exec", "using= switch=") }),
  program({ names: ["volta"], launches: runner("run", "node= npm= pnpm= yarn= env=") }),
  program({ names: ["rustup"], launches: runner("run", "", 1), subcommands: [queries("* show", "", NO_OPERAND)] }),
  program({ names: ["kubie"], launches: runner("exec", "", 2) }),
  program({ names: ["sops"], launches: (call) => asScript(operandsBehind("exec-env", "user=", call).slice(1)) }),
  program({
    names: ["composer"],
    options: "d|working-dir= -nv",
    launches: (call, known) => [...runner("exec")(call), ...composerScript(call, known)],
    ...taskRunner(["APP_ENV"]),
  }),
  program({
    names: ["poetry", "pipenv", "pdm", "hatch", "rye", "pipx", "pixi"],
    launches: pythonRunner,
    subcommands: PYTHON_PROJECT,
  }),
  program({
    names: ["uv"],
    launches: (call) => [...pythonRunner(call), ...runner("tool run", "from= with= p|python=")(call)],
    runs: (call) =>
      behind(call, ["run"])?.operands.at(-1)?.text === "-" ? [{ language: "python", from: "stdin" }] : [],
    subcommands: PYTHON_PROJECT,
  }),
  program({ names: ["conda", "mamba", "micromamba"], launches: runner("run", "n|name= p|prefix=") }),
  program({ names: ["direnv"], launches: runner("exec", "", 1) }),
  program({ names: ["dotenvx", "summon", "vals", "mise", "devbox", "saml2aws"], launches: behindDashes }),
  program({ names: ["nix"], launches: startedByNix }),
  program({ names: ["nix-shell"], options: "run|command=", launches: ({ flags }) => asScript(flags.values("run")) }),
  program({ names: ["nvm"], subcommands: [works("* use|ls")] }),
  program({
    names: ["pip", "pip3"],
    subcommands: [QUERIES_PACKAGES, builds("* install -r|-e", "", /^(?:\.|requirements[\w-]*\.txt)$/)],
  }),
];
