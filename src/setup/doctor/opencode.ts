import { readText } from "../../base/os/files.ts";
import { BLOCKED } from "../../hosts/agents/reasons.ts";
import { builtPlugin, pluginPath } from "../agents/opencode.ts";
import { DANGEROUS_LINE } from "../test-call.ts";
import { type Diagnosis, fail, type Patient, pass } from "./check.ts";

/** Calls the plugin as OpenCode 1 would, and resolves to the message that it throws, if any. */
async function refusalOf(plugin: string, { places, cwd }: Patient): Promise<string | undefined> {
  const { server } = (await import(`data:text/javascript,${encodeURIComponent(plugin)}`)).default;
  const hooks = await server(
    { directory: cwd },
    { preview: true, ...(places.systemRoot && { systemRoot: places.systemRoot }) },
  );
  const call = hooks["tool.execute.before"]({ tool: "bash" }, { args: { command: DANGEROUS_LINE } });
  return call.catch((error: Error) => error.message);
}

export async function checkOpenCode(patient: Patient): Promise<Diagnosis[]> {
  const plugin = patient.places.configHome && readText(pluginPath(patient.places));
  if (!plugin) return [];
  const problem = (text: string) => [fail({ text, fix: "run `secondlook install --host opencode`" })];
  if (plugin !== (builtPlugin() ?? plugin)) return problem("opencode: the plugin is not this secondlook's build.");
  const isDenied = (await refusalOf(plugin, patient))?.startsWith(BLOCKED);
  const outcome = `opencode: \`${DANGEROUS_LINE}\` is ${isDenied ? "denied" : "not denied"}.`;
  return isDenied ? [pass(outcome)] : problem(outcome);
}
