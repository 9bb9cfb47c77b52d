import type { Call } from "../../syntax/command.ts";
import type { Flag } from "../../syntax/options.ts";
import { isAmong } from "./glob.ts";
import { leadingOperands } from "./operands.ts";

/** Options that mean the same to nearly every tool. */
export const COMMON_OPTIONS = "profile= region= project= namespace= context= config= output= format= name= token=";

// Go programs write long options with one dash, which the parser has split into letters.
const longName = ({ word }: Flag) => /^--?([^=]*)/.exec(word.text)?.[1] ?? "";
const attached = ({ word }: Flag) => /=(.*)/s.exec(word.text)?.[1];

const givenValue = ({ invocation: { args } }: Call, flag: Flag): string =>
  flag.value?.text ?? attached(flag) ?? args[args.indexOf(flag.word) + 1]?.text ?? "";

/** Whether one of `--volumes|-v|--replicas=0` is given. Values are compared in lower case, without spaces. */
export function hasOption(call: Call, choices: string): boolean {
  return choices.split("|").some((choice) => {
    const [name = "", value] = choice.split(/=(.*)/);
    const flag = call.flags.all.findLast((each) =>
      name.startsWith("--") ? isAmong(name.slice(2), longName(each)) : each.spelling === name.slice(1),
    );
    return (
      flag &&
      (value ? isAmong(value, givenValue(call, flag).toLowerCase().replace(/\s/g, "")) : attached(flag) !== "false")
    );
  });
}

const REHEARSALS = `--dry-run|--dryrun|--dry_run|--dryRun|--dry|--what-if|--whatif|--noop|--simulate|--pretend|\
--preview-only|--validate-only|--diff-run|--generate-cli-skeleton|--*-json-input|--output-curl-string|\
--output-policy|--help|--usage|-?`;

/** A dry run, or a request for help. */
export function changesNothing(call: Call): boolean {
  const { args } = call.invocation;
  const afterH = args[args.findIndex(({ text }) => text === "-h") + 1];
  return (
    (hasOption(call, REHEARSALS) && !hasOption(call, "--dry-run=none")) ||
    call.operands[0]?.text === "help" ||
    // With a value, it names a host.
    (args.some(({ text }) => text === "-h") && (!afterH || afterH.text.startsWith("-")))
  );
}

const NAMES_RESOURCE =
  /(?:^|-)(?:n|g|name|names|id|ids|identifier|arn|bucket|app|topic|queue|queue-url|group|namespace|target|filename|selector)$/;
const MOST_OPTIONS_SHOWN = 8;

/** The resources that a command names. Other options stay out, as they may hold secrets. */
export function describeTargets(call: Call, namesFrom = 0): string | undefined {
  const all = leadingOperands(call);
  // A sync only reads its source.
  const isSync = /^(?:r?sync|mirror)$/.test(all[namesFrom - 1]?.word.text ?? "") && all.length === namesFrom + 2;
  const operands = isSync ? all.slice(-1) : all.slice(namesFrom).filter(({ mayBeValue }) => !mayBeValue);
  const options = call.flags.all
    .filter((flag) => NAMES_RESOURCE.test(flag.isListed ? (flag.names.at(-1) ?? "") : longName(flag)))
    .slice(0, MOST_OPTIONS_SHOWN)
    .map((flag) => [flag.word.text.split("=")[0], givenValue(call, flag)])
    .filter(([, value]) => value && !value.startsWith("-"));
  const names = [...operands.map(({ word }) => word.text), ...new Set(options.map((pair) => pair.join(" ")))];
  return names.length > 0 ? `Target: ${names.join(" ")}.` : undefined;
}
