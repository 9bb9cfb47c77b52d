import { existsSync } from "node:fs";
import { isProgram } from "../../base/os/programs.ts";
import { chooseBackend, describeBackend } from "../../judge/backend.ts";
import { loadPolicy } from "../../policy/load.ts";
import { fail, type Patient, pass, type Result } from "./check.ts";

/** Whether the judge started as `argv` has a model to ask. None is called: that may cost money. */
export async function checkModel(
  argv: readonly string[],
  { places, env }: Omit<Patient, "cwd">,
  reinstall: string,
): Promise<Result> {
  const saved = argv.find((_, index) => argv[index - 1] === "--model-command");
  const backend = chooseBackend(await loadPolicy(places, ""), env, saved);
  const exists = (program: string) => (program.includes("/") ? existsSync(program) : isProgram(program, env));
  if (backend.kind === "command" && !exists(backend.program)) {
    const text = `The judge's model program, ${backend.program}, is missing.`;
    return fail({ text, fix: `install it, or name another model in policy.toml, and run \`${reinstall}\`` });
  }
  return pass(`The judge asks ${describeBackend(backend)}. Try it with \`secondlook judge eval\`.`);
}
