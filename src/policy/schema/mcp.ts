import * as z from "zod/mini";
import { commands, described, rootedPath } from "./fields.ts";

/** The policy's `[mcp]` table. A project's file may not have one. */
export const mcpSchema = () =>
  z.strictObject({
    execute: described("Let the tool run commands. Defaults to false.", z.boolean()),
    test_mode: described("Check commands, and never run them.", z.boolean()),
    deny: described("The blacklist, in place of the default one.", commands()),
    allow_only: described("The whitelist. If present, only these commands may run.", commands()),
    sandbox: described("Commands stay in this folder. Defaults to the one that the server starts in.", rootedPath()),
    timeout: described(
      "The most seconds that a command may take. Defaults to 120.",
      z.int().check(z.gte(1), z.lte(86_400)),
    ),
    pass_env: described("More of the server's environment variables for commands to see.", z.array(z.string())),
  });

export type McpSettings = z.infer<ReturnType<typeof mcpSchema>>;
