import { expandHome, resolvePath } from "../base/paths.ts";
import { literal, type Word } from "../syntax/shell/word.ts";
import type { Collector } from "./collector.ts";
import type { FileOperation } from "./subject.ts";

/** No shell reads a tool's path, but most agents take `~` for the home folder. */
export const wordFor = (path: string, home: string): Word => literal(expandHome(path, home));

/** Turns a file tool's change, or a patch's, into effects. */
export function applyOperation(operation: FileOperation, does: Collector): void {
  const { home, disk } = does.around;
  const file = wordFor(operation.path, home);
  if (operation.action === "write") does.write(file, "replace");
  else if (operation.action === "edit") does.write(file, "edit");
  else if (operation.action === "delete") {
    const path = resolvePath(file.text, does.invocation.cwd);
    does.delete(file, path !== undefined && disk?.kindOf(path) === "folder");
  } else if (operation.action === "move") {
    const destination = wordFor(operation.to, home);
    does.write(destination, "replace", { transfer: { how: "move", sources: [file] } });
    does.move(file, destination);
  }
}
