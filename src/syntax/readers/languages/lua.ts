import type { LanguageSpec } from "../script/language.ts";
import * as means from "../script/meanings.ts";
import { plainQuote } from "../script/syntax.ts";

export const LUA: LanguageSpec = {
  comment: /--\[\[[\s\S]*?(?:\]\]|$)|--.*/y,
  name: /[a-z_]\w*/iy,
  quote(scanner) {
    const level = scanner.match(/\[(={0,8})\[/y)?.[1];
    return level === undefined ? plainQuote(scanner) : { kind: "string", close: `]${level}]`, raw: true };
  },
  member: [".", ":"],
  keyMarkers: ["="],
  concatenation: "..",
  hasBareCalls: true,
  library: () => ({
    "os.execute io.popen": means.shell,
    "os.remove": means.deleteFile,
    "io.open": means.open,
    "os.getenv": means.getenv,
    "load loadstring": means.evaluate,
    "string.format": means.printf,
  }),
};
