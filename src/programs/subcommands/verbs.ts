import { lists } from "../../base/names.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { leadingOperands } from "./operands.ts";

const DESTROYS = `delete del destroy purge remove rm rmi rmr rmdir terminate drop wipe erase teardown truncate prune
  flush revoke deregister unregister decommission deprovision undeploy unpublish expunge obliterate nuke`;
// `deleteall` and `bulkdelete`, but not `deleted` or `remover`.
const RUN_TOGETHER = /^(?:bulkdelete$|(?:delete|destroy|remove)(?!e?d|e?r?s?$))/;

// Behind one of these come names and values, which may be any word.
const LEADS = `get list describe show create update put add cancel undo enable disable check preview estimate is set
  simulate modify`;
const ENDS_SUBCOMMAND = `${LEADS} ls view read cat info inspect status logs tail search find grep query diff help
  explain docs man new init generate edit write insert rename mv cp copy clone push pull upload download install apply
  deploy publish pub subscribe sub send invoke call exec execute run start stop restart open ssh login use switch
  select checkout commit watch wait test lint validate dev serve completion shell enter ask merge approve rebase close
  reopen up build mount attach dump export import rollback promote retry resume scale submit`;
// Some tools have these as verbs and others as nouns, so only the plainest verbs count behind them.
const MAY_END_SUBCOMMAND = `trigger link restore connect sync plan history log trace console note comment pause
  unpause suspend halt reload reboot shutdown redeploy launch provision upgrade migrate move fork assign unset
  undelete rotate resize register verify fetch scp stat stats du tree mb mkdir consume produce request enqueue
  dispatch reconcile backfill synth render manifests worker ack patch refresh resubmit revert signal alter declare
  seek lookup unarchive unsubscribe develop pin eval`;
const PLAINEST = "delete destroy remove rm";

// What a tool keeps about itself on this machine.
const OWN_SETTINGS = `config configure configuration plugin plugins extension extensions context contexts ctx alias
  aliases profile profiles component components completions autocomplete telemetry cache auth settings self cli
  toolchain`;

/** `apps:destroy`, `batch-delete-image` and `deleteBucket` in their parts. A path, address or `CONSTANT` has none. */
const partsOf = (word: string): string[] =>
  /^[a-z][\w:-]{0,80}\w$/i.test(word) && /[a-z]/.test(word)
    ? word.split(/[:_-]|(?<=[a-z])(?=[A-Z])/).map((part) => part.toLowerCase())
    : [];

const startsWith = (verbs: string, word: string) => lists(verbs, partsOf(word)[0] ?? "");

function endsSubcommand(word: string): boolean {
  const last = word.slice(word.lastIndexOf(":") + 1);
  return lists(ENDS_SUBCOMMAND, last) || startsWith(LEADS, last);
}

const destroys = (word: string): boolean =>
  partsOf(word).some((part) => lists(DESTROYS, part) || RUN_TOGETHER.test(part));

/** Whether a subcommand is about the tool itself: `plugins:remove`, `config delete`, `delete context`. */
function isAboutOwnSettings(words: readonly string[]): boolean {
  const withoutVerb = (word: string) => partsOf(word).filter((part) => !lists(DESTROYS, part));
  const nouns = words.flatMap((word) => word.split(":")).map((word) => withoutVerb(word).join("-"));
  const noun = nouns.find(Boolean);
  return noun !== undefined && lists(OWN_SETTINGS, noun);
}

/** `delete-bucket` is followed by what it deletes. As a line's last word, `purge-old` is the name of something. */
const endsInName = ({ invocation }: Call, word: Word) =>
  word === invocation.args.at(-1) && /[_-]/.test(word.text) && !partsOf(word.text).includes("all");

/** What `<delete>` in a pattern matches: a verb that deletes, before any other verb. Gives the place behind it. */
export function findDeletingVerb(call: Call, start: number): number | undefined {
  const operands = leadingOperands(call).slice(start);
  const path: string[] = [];
  let mayBeName = false;
  for (const [at, { word, mayBeValue }] of operands.entries()) {
    if (word === call.afterDashes?.[0]) return undefined;
    // Behind a verb come its options, as in `send-message --body delete`.
    if (mayBeValue && mayBeName) continue;
    if (endsSubcommand(word.text)) return undefined;
    mayBeName ||= start + path.length >= 2 && endsInName(call, word);
    if (mayBeName ? lists(PLAINEST, word.text) : destroys(word.text)) {
      const next = operands[at + 1]?.word.text ?? "";
      // As in `delete-policy show` and `decommission status`.
      const isNoun = /-|^decommission$/.test(word.text) && lists("show list update create status cancel", next);
      return isNoun || (start === 0 && isAboutOwnSettings([...path, word.text, next])) ? undefined : start + at + 1;
    }
    path.push(word.text);
    mayBeName ||= word.text.split(":").some((part) => startsWith(`${MAY_END_SUBCOMMAND} ${ENDS_SUBCOMMAND}`, part));
  }
  return undefined;
}
