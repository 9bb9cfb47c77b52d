import { lists, remembered } from "../../base/names.ts";
import { type Call, command, readCall } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { COMMON_OPTIONS } from "../platforms/options.ts";
import { APP_TOOLS } from "./apps.ts";
import { changeBy } from "./changes.ts";
import { CLOUD_TOOLS } from "./clouds.ts";
import { DATABASE_TOOLS } from "./databases.ts";
import { DOCKER_TOOLS } from "./docker.ts";
import { FRAMEWORK_TOOLS } from "./frameworks.ts";
import { KUBERNETES_TOOLS } from "./kubernetes.ts";
import { MACHINE_TOOLS, SERVICE_TOOLS } from "./machines.ts";
import type { Act, Tool } from "./tool.ts";
import { WORKSPACE_TOOLS } from "./workspaces.ts";

const TOOLS = [
  KUBERNETES_TOOLS,
  CLOUD_TOOLS,
  WORKSPACE_TOOLS,
  DOCKER_TOOLS,
  DATABASE_TOOLS,
  APP_TOOLS,
  FRAMEWORK_TOOLS,
  MACHINE_TOOLS,
  SERVICE_TOOLS,
];

const toolsNamed = remembered((name) =>
  TOOLS.flatMap((tools) => tools.filter(({ names }) => lists(names, name))).map((tool) => ({
    tool,
    on: command(name, `${COMMON_OPTIONS} ${tool.options ?? ""}`, tool.style),
  })),
);

/** An invocation, read as the use of a tool. */
export interface Use {
  readonly tool: Tool;
  readonly call: Call;
  readonly act: Act | undefined;
}

/** Of the tools that a program is, the one whose change it makes, or else the one that it always is. */
export function useOf(invocation: Invocation): Use | undefined {
  const uses = toolsNamed(invocation.program).flatMap(({ tool, on }) => {
    const call = readCall(on, invocation);
    return call ? { tool, call, act: changeBy(tool, call) } : [];
  });
  return uses.find(({ act }) => act) ?? uses.find(({ tool }) => !tool.hasOtherUses);
}
