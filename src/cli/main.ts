import { keepExitStatuses } from "@secondlook/protocol/stdio";
import { errorCode } from "../base/os/files.ts";
import { createProgram } from "./program.ts";

function fail(error: unknown): never {
  console.error(`secondlook: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}

// A reader that stops early, such as `head`, is no error, and must not cut an install short.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => errorCode(error) === "EPIPE" || fail(error));
}
process.on("uncaughtException", fail);
keepExitStatuses();

createProgram().parseAsync().catch(fail);
