import { existsSync, rmSync } from "node:fs";
import { writeUsersFile } from "../../base/os/write-users-file.ts";
import type { ShellName } from "../../hosts/names.ts";
import { handlerCommand } from "../handlers.ts";
import type { Installer } from "../installer.ts";
import { readReceipt, updateReceipt } from "../receipt.ts";
import type { Flaw } from "../report.ts";
import type { InstallScope } from "../scope.ts";
import { testCall } from "../test-call.ts";
import { restoreUsersFile } from "../users-file.ts";
import { loadCommand, snippetPath, writeSnippet } from "./snippet.ts";
import {
  callsInit,
  hasLine,
  isReadOnly,
  lacksLastLineEnd,
  loginFlaws,
  markedLine,
  readStartUpFile,
  startUpFile,
  withLine,
  withoutLine,
} from "./start-up-file.ts";

export const startUpLine = (shell: ShellName, scope: InstallScope): string =>
  markedLine(loadCommand(shell, snippetPath(shell, scope), scope.places.home));

export function shellInstaller(shell: ShellName, scope: InstallScope): Installer {
  const [snippet, line, { shells }] = [snippetPath(shell, scope), startUpLine(shell, scope), readReceipt(scope)];
  const previous = shells[shell];

  const textWithoutLine = (file: string) =>
    withoutLine(readStartUpFile(file), file === previous?.startUpFile && previous.endedLastLine);
  const hasOurLine = (file: string) => textWithoutLine(file) !== readStartUpFile(file);

  function removeLine(file: string): void {
    if (!hasOurLine(file) || isReadOnly(file)) return;
    const rest = textWithoutLine(file);
    restoreUsersFile(scope, file, Buffer.from(rest, "latin1"), rest === "");
  }

  return {
    async installation({ name, profile = previous?.profile, onError = previous?.onError }) {
      const file = await startUpFile(shell, scope.places, process.env);
      const isLeftToUser = isReadOnly(file) && !hasLine(readStartUpFile(file), line);
      const warnings: Flaw[] = loginFlaws(shell, scope.places);
      if (callsInit(readStartUpFile(file), shell)) {
        warnings.push({
          text: `${file} also runs \`secondlook init\`, which slows each new shell.`,
          fix: "remove that line",
        });
      }
      if (isLeftToUser) {
        warnings.push({
          text: `${file} is read-only, so ${shell} is not guarded yet.`,
          fix: `add this line to it:\n${line}`,
        });
      }
      return {
        files: [snippet, file],
        test: async (program) => (await testCall(handlerCommand(program, scope.places))).summary,
        preview: `Would write ${snippet}\nWould add to ${file}:\n${line}`,
        write() {
          if (previous && previous.startUpFile !== file) removeLine(previous.startUpFile);
          const before = readStartUpFile(file);
          const endedLastLine = !isLeftToUser && lacksLastLineEnd(textWithoutLine(file));
          const record = { name, profile, onError, startUpFile: file, endedLastLine };
          updateReceipt(scope, { shells: { ...shells, [shell]: record } });
          writeSnippet(shell, record, scope);
          if (isLeftToUser) {
            process.exitCode = 1;
            return `Wrote ${snippet}`;
          }
          if (!hasLine(before, line)) writeUsersFile(file, Buffer.from(withLine(before, line), "latin1"));
          return `Wrote ${snippet}, which ${file} loads`;
        },
        warnings,
        afterword: `${isLeftToUser ? "Then start" : "Start"} a new shell to load it: exec ${shell}`,
      };
    },

    async removal() {
      const current = await startUpFile(shell, scope.places, process.env);
      const files = [...new Set([previous?.startUpFile ?? current, current])];
      const marked = files.filter(hasOurLine);
      return {
        files: [snippet, ...files],
        items: [
          ...marked.filter((file) => !isReadOnly(file)).map((file) => `the line from ${file}`),
          ...[snippet].filter(existsSync),
        ],
        remove() {
          files.forEach(removeLine);
          rmSync(snippet, { force: true });
          updateReceipt(scope, { shells: { ...shells, [shell]: undefined } });
        },
        notes: [
          ...marked
            .filter(isReadOnly)
            .map((file) => `${file} is read-only, so it keeps its line, which now does nothing.`),
          ...(callsInit(readStartUpFile(current), shell) ? [`${current} still runs \`secondlook init\`.`] : []),
        ],
        afterword: `Open shells keep the snippet until you restart them: exec ${shell}`,
      };
    },
  };
}
