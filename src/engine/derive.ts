import { byProgram } from "../base/names.ts";
import type { Collector, FileTool } from "../model/collector.ts";
import { describedCall } from "../programs/look-up.ts";
import { archivers } from "../programs/old/archivers.ts";
import { deleters } from "../programs/old/deleters.ts";
import { permissionTools } from "../programs/old/permissions.ts";
import { transfers } from "../programs/old/transfers.ts";
import { windowsTools } from "../programs/old/windows.ts";
import { writers } from "../programs/old/writers.ts";
import type { Launch } from "../syntax/shell/launch.ts";
import { deriveCode } from "./code.ts";
import { deriveClobberedInputs, deriveRedirects } from "./redirects.ts";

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
  const described = describedCall(does.invocation);
  if (!asksForHelp) described?.program.effects?.(described.call, does);
  return [...deriveCode(does), ...(described?.program.launches?.(described.call, does.around) ?? [])];
}
