import { words } from "../../base/names.ts";
import type { Collector } from "../../model/collector.ts";
import type { FileChoice } from "../../model/effect.ts";
import { program } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { inLine, withFlag } from "../../model/suggest.ts";
import type { Flags } from "../../syntax/options.ts";
import { textsOf, type Word } from "../../syntax/shell/word.ts";
import { COPIES_TO_MACHINE } from "../network/machines.ts";
import { copyBetweenHosts, isRemote } from "../network/sending.ts";
import { hasOnly } from "../operands.ts";
import { inside } from "./copy.ts";

/** Whether it really deletes what the source lacks, and keeps no copy. */
const prunesDestination = (flags: Flags): boolean =>
  flags.all.some(({ spelling }) => /^del(?:ete(?:-|$)|$)/.test(spelling)) &&
  !flags.has("dry-run", "list-only", "backup", "backup-dir");

// What these take or leave is not followed.
const OTHER_FILTERS = words("filter F include exclude-from include-from files-from cvs-exclude relative");

const choiceOf = (flags: Flags): FileChoice => ({
  except: flags.has("delete-excluded") ? [] : textsOf(flags.values("exclude")),
  isVague: flags.has(...OTHER_FILTERS),
});

function sync(source: Word, to: Word, flags: Flags, does: Collector): void {
  const choice = choiceOf(flags);
  const keepsOld = flags.has("ignore-existing", "backup", "backup-dir");
  // Without a trailing slash the source folder itself is copied, and only its counterpart is pruned.
  const isContent = /(?:^|\/)\.?$/.test(source.text);
  const landing = inside(to, source);
  if (isContent && !keepsOld) does.unpack("folder", source, to, choice);
  if (!isContent && !isRemote(source)) {
    const transfer = { how: "copy" as const, sources: [source], choice };
    if (does.isFolder(to))
      does.write(landing.to, keepsOld ? "append" : "replace", { transfer: { ...transfer, folder: to } });
    else does.write(to, keepsOld ? "append" : "replace", { transfer });
    if (source.text.endsWith("/*") && !keepsOld) does.unpack("folder", source, to, choice);
  }
  if (prunesDestination(flags))
    does.delete(isContent ? to : landing.to, true, { extent: "extras", mirror: { source, ...choice } });
  if (flags.has("remove-source-files") && !isRemote(source)) does.move(source, isContent ? to : landing.to);
}

export default program({
  names: ["rsync"],
  options: `n|dry-run e|rsh= f|filter= exclude= include= exclude-from= include-from= files-from= link-dest= backup-dir= b|backup
    C|cvs-exclude R|relative log-file= port= bwlimit= timeout= chmod= chown= rsync-path= password-file= T|temp-dir= B= M= list-only 
    -acdghiklmoprstuvxzADEHIJKLOPSWX archive compress progress partial stats update checksum inplace human-readable
    itemize-changes delete del delete-after delete-before delete-during delete-excluded ignore-existing remove-source-files`,
  effects({ flags, operands }, does) {
    const to = operands.at(-1);
    if (!to || operands.length < 2 || flags.has("dry-run", "list-only")) return;
    if (operands.some(isRemote)) copyBetweenHosts(operands, does);
    if (!isRemote(to)) for (const source of operands.slice(0, -1)) sync(source, to, flags, does);
  },
  preview: ({ invocation }, line) => inLine(line, invocation, withFlag({ invocation }, "--dry-run -v")),
  isRiskyUnfinished: ({ flags }) => prunesDestination(flags),
  ...COPIES_TO_MACHINE,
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
  isComplete: (call) =>
    hasOnly("a r v z h P n q progress verbose archive compress recursive exclude")(call) &&
    !call.operands.some(isRemote),
});
