import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { withFlag } from "../../model/suggest.ts";
import { command } from "../../syntax/command.ts";
import { GNU, RM_OPTIONS } from "./deleters.ts";
import { prunesDestination, RSYNC_OPTIONS } from "./transfers.ts";

export const eraserRules = family(
  "rm chmod chown chgrp shred srm wipe scrub rsync fdupes jdupes rdfind fclones",
  () => [
    rule({
      id: "delete.no-preserve-root",
      on: command("rm|chmod|chown|chgrp", RM_OPTIONS, GNU),
      when: ({ flags }) => flags.has("no-preserve-root"),
      verdict: "block",
      reason: "Turns off the last guard against wiping the system.",
      matches: ["rm -rf --no-preserve-root /", "rm -r --no-preserve-root $DIR"],
      ignores: ["rm -rf --preserve-root build"],
    }),
    rule({
      id: "delete.shred",
      on: command("shred|srm|wipe|scrub", "n|iterations= s|size="),
      when: ({ operands }) => operands.some(({ text }) => !/^\/tmp\/\w[\w.-]*$/.test(text)),
      verdict: "ask",
      reason: "Destroys the content beyond any recovery.",
      matches: ["shred notes.txt", "shred -uz -n 3 /dev/sdb", "srm -r old"],
      ignores: ["shred --version", "shred -u /tmp/test-key"],
    }),
    rule({
      id: "delete.duplicates",
      on: [
        command("fdupes|jdupes", "d|delete N|noprompt|no-prompt"),
        command("rdfind", "deleteduplicates= n|dryrun=", { singleDash: true }),
        command("fclones").sub("remove"),
      ],
      when: ({ flags, subcommand }) =>
        (subcommand.length > 0 || flags.has("deleteduplicates") || (flags.has("delete") && flags.has("noprompt"))) &&
        !flags.has("dryrun", "dry-run"),
      verdict: "ask",
      reason: "Deletes every duplicate that it finds, without asking.",
      matches: ["fdupes -rdN ~/Pictures", "rdfind -deleteduplicates true ."],
      ignores: ["fdupes -rd ~/Pictures", "fclones remove --dry-run"],
    }),
    rule({
      id: "delete.remote-sync",
      on: command("rsync", RSYNC_OPTIONS),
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
);
