import { program } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { withFlag } from "../../model/suggest.ts";
import type { Flags } from "../../syntax/options.ts";
import { append, basename } from "../../syntax/shell/word.ts";
import { copyBetweenHosts, isRemote } from "../network/sending.ts";

/** Whether it really deletes what the source lacks, and keeps no copy. */
const prunesDestination = (flags: Flags): boolean =>
  flags.all.some(({ spelling }) => /^del(?:ete(?:-|$)|$)/.test(spelling)) &&
  !flags.has("dry-run", "list-only", "backup", "backup-dir");

export const rsync = program({
  names: ["rsync"],
  options: `n|dry-run e|rsh= f|filter= exclude= include= exclude-from= include-from= files-from= link-dest= backup-dir= b|backup
    log-file= port= bwlimit= timeout= chmod= chown= rsync-path= password-file= T|temp-dir= B= M= list-only`,
  effects({ flags, operands }, does) {
    const to = operands.at(-1);
    if (!to || operands.length < 2 || flags.has("dry-run", "list-only")) return;
    copyBetweenHosts(operands, does);
    if (isRemote(to)) return;
    for (const from of operands.slice(0, -1)) {
      if (/\/[.*]?$/.test(from.text) && !flags.has("ignore-existing")) does.unpack("folder", from, to);
      // Without a trailing slash the source folder itself is copied, and only its counterpart is pruned.
      const pruned = /(?:^|\/)\.?$/.test(from.text) ? to : append(to, `/${basename(from.text)}`);
      if (prunesDestination(flags)) does.delete(pruned, true, { extent: "extras" });
    }
  },
  rules: () => [
    rule({
      id: "delete.remote-sync",
      when: ({ flags, operands }) => prunesDestination(flags) && /^[^/]+:/.test(operands.at(-1)?.text ?? ""),
      verdict: "ask",
      reason: "Deletes whatever the source lacks on the other host.",
      advice: "A dry run lists it.",
      suggest: (call) => withFlag(call, "--dry-run -v"),
      uncertain: () => true,
      matches: ["rsync -az --delete dist/ deploy@example.com:/srv/www/"],
      ignores: ["rsync -az dist/ deploy@example.com:/srv/www/", "rsync -an --delete dist/ example.com:www/"],
    }),
  ],
});
