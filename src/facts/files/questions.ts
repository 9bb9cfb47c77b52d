import { isSecretFile } from "../../base/secrets/files.ts";
import type { Finding } from "../../model/finding.ts";
import { shownName } from "../../model/known-paths.ts";
import type { RuleInfo } from "../../model/rule.ts";
import type { Inquiry } from "../inquiry.ts";
import { amount, describe } from "../loss.ts";
import { FACT_RULES, findingFor } from "../rules.ts";
import { couldNotCheck, TOO_MANY_FILES } from "../unknown.ts";
import type { FileStake } from "./stakes.ts";
import { isEdit, isWorthAsking } from "./taking.ts";
import { countAndSize, shown } from "./totals.ts";

// The questions that only a look at the files can raise.

const DELETING = {
  verb: "Deletes",
  guess: "May delete",
  secrets: FACT_RULES.deletesSecrets,
  edits: FACT_RULES.unsavedEdits,
  others: FACT_RULES.deletesOnlyCopy,
};
const OVERWRITING = {
  verb: "Overwrites",
  guess: "May overwrite",
  secrets: FACT_RULES.overwritesSecrets,
  edits: FACT_RULES.overwritesEdits,
  others: FACT_RULES.overwritesOnlyCopy,
};

const termsFor = ({ taking }: FileStake) => (taking.effect.kind === "delete" ? DELETING : OVERWRITING);

const findingOn = (rule: RuleInfo, { taking: { effect } }: FileStake, wording: Partial<Finding>) =>
  findingFor(rule, { ...wording, effect, invocation: effect.invocation });

function secretsOrState(names: readonly string[]): string {
  const states = names.filter((name) => name.includes(".tfstate")).length;
  if (states === 0) return "secrets";
  return states === names.length ? "Terraform's state" : "secrets and state";
}

/** Each finding gives the line's total. There is one for each change, so that an exception for one excuses no other. */
function reportAll(kind: "secrets" | "edits", stakes: readonly FileStake[], inquiry: Inquiry): Finding[] {
  return [DELETING, OVERWRITING].flatMap((terms) => {
    const alike = stakes.filter((stake) => termsFor(stake) === terms && stake[kind].length > 0);
    if (alike.length === 0) return [];
    const names = [...new Set(alike.flatMap((stake) => stake[kind]))];
    const files = shown({ names, isPartial: alike.some(({ unknown }) => unknown) }, inquiry);
    const what = kind === "secrets" ? `${secretsOrState(names)} for good` : `your edits to ${amount(files, "file")}`;
    const verb = alike.some(({ taking }) => taking.certainty === "exact") ? terms.verb : terms.guess;
    const wording = describe({ claim: `${verb} ${what}`, names: files.names });
    return alike.map((stake) => findingOn(terms[kind], stake, wording));
  });
}

/** The path is named as a secret, and could not be looked at. */
const isUnseenSecret = ({ taking: { unknown, paths, effect } }: FileStake) =>
  unknown && paths.length === 0 && isSecretFile(effect.target.path ?? "");

function reportUnseenSecret(stake: FileStake): Finding {
  const { verb, secrets } = termsFor(stake);
  const detail = `Target: ${shownName(stake.taking.effect.target)}. ${stake.unknown ? couldNotCheck(stake.unknown) : ""}`;
  return findingOn(secrets, stake, { reason: `${verb} what may be secrets or state, for good.`, detail });
}

/** The question for files of which no copy can be kept. */
export function questionIfNoCopy(stake: FileStake, inquiry: Inquiry): Finding {
  const { taking, edits, others, secrets, unknown } = stake;
  const { verb, others: rule } = termsFor(stake);
  const files = { names: [...secrets, ...edits, ...others], isPartial: unknown !== undefined };
  const isCounted = files.names.length > 0 && (!unknown || unknown === TOO_MANY_FILES);
  if (isCounted && taking.certainty === "exact") {
    const claim = `${verb} the only copy of ${countAndSize(inquiry.probe, files)}`;
    return findingOn(rule, stake, describe({ claim, names: shown(files, inquiry).names }));
  }
  const detail = `Target: ${shownName(taking.effect.target)}. ${unknown ? couldNotCheck(unknown) : ""}`.trim();
  return findingOn(rule, stake, { reason: `${verb} files that may exist nowhere else.`, detail });
}

/** What is worth a question even where no rule asks: secrets, and edits that a folder or a glob takes along. */
export function questionsOn(stakes: readonly FileStake[], inquiry: Inquiry): Finding[] {
  // An edit in place changes the text that it names, and leaves the file.
  const sure = stakes.filter(({ taking }) => isWorthAsking(taking) && !isEdit(taking));
  const wholesale = sure.filter(({ taking }) => taking.isWholesale);
  // A rule on keys says enough of one that the line names.
  const unsaid = sure.filter(({ taking, isFlagged }) => taking.isWholesale || !isFlagged);
  return [
    ...reportAll("secrets", unsaid, inquiry),
    ...unsaid.filter(isUnseenSecret).map(reportUnseenSecret),
    ...reportAll("edits", wholesale, inquiry),
  ];
}
