import { byProgram } from "../shell/names.ts";
import type { Launch } from "../shell/wrappers/launch.ts";
import { archivers } from "./archives.ts";
import { deriveCode } from "./code.ts";
import type { Collector, FileTool } from "./collector.ts";
import { deleters } from "./deleters.ts";
import { permissionTools } from "./permissions.ts";
import { deriveClobberedInputs, deriveRedirects } from "./redirects.ts";
import { transfers } from "./transfers.ts";
import { windowsTools } from "./windows.ts";
import { writers } from "./writers.ts";

// A program may be in several: curl both writes and sends.
const FILE_TOOLS = [deleters, writers, permissionTools, transfers, archivers, windowsTools].map((table) =>
  byProgram<FileTool>(table),
);

export const touchesFiles = (program: string): boolean => FILE_TOOLS.some((toolOf) => toolOf(program));

/** Stage 4: collects what one command does, and gives the commands that its code starts. */
export function deriveEffects(does: Collector): Launch[] {
  const { program, args } = does.invocation;
  deriveRedirects(does);
  deriveClobberedInputs(does);
  const asksForHelp = args.find(({ text }) => text === "--help" || text === "--")?.text === "--help";
  if (!asksForHelp) for (const toolOf of FILE_TOOLS) toolOf(program)?.(args, does);
  return deriveCode(does);
}
