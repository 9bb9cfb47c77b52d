import { program } from "../../model/program.ts";
import { type CommandRule, rule } from "../../model/rule.ts";

const deletesDuplicates = (trigger: Pick<CommandRule, "on" | "when">) =>
  rule({
    id: "delete.duplicates",
    ...trigger,
    verdict: "ask",
    reason: "Deletes every duplicate that it finds, without asking.",
    matches: ["fdupes -rdN ~/Pictures", "rdfind -deleteduplicates true ."],
    ignores: ["fdupes -rd ~/Pictures", "fclones remove --dry-run"],
  });

export default [
  program({
    names: ["fdupes", "jdupes"],
    options: "d|delete N|noprompt|no-prompt",
    rules: () => [deletesDuplicates({ when: ({ flags }) => flags.has("delete") && flags.has("noprompt") })],
  }),
  program({
    names: ["rdfind"],
    options: "deleteduplicates= n|dryrun=",
    style: { singleDash: true },
    rules: () => [deletesDuplicates({ when: ({ flags }) => flags.has("deleteduplicates") && !flags.has("dryrun") })],
  }),
  program({
    names: ["fclones"],
    rules: (self) => [deletesDuplicates({ on: self.sub("remove"), when: ({ flags }) => !flags.has("dry-run") })],
  }),
];
