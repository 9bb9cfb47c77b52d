import { isAmong } from "../../base/glob.ts";
import type { Call } from "../../syntax/command.ts";
import type { Flag } from "../../syntax/options.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { leadingOperands } from "./operands.ts";

// Go programs write long options with one dash, which the parser has split into letters.
const longName = ({ word }: Flag) => /^--?([^=]*)/.exec(word.text)?.[1] ?? "";
const attached = ({ word }: Flag) => /=(.*)/s.exec(word.text)?.[1];

const givenValue = ({ invocation: { args } }: Call, flag: Flag): string =>
  flag.value?.text ?? attached(flag) ?? args[args.indexOf(flag.word) + 1]?.text ?? "";

/** The last option that `--volumes` or `-v` stands for, unless `--no-volumes` follows it. */
function flagNamed({ flags }: Call, option: string): Flag | undefined {
  const name = option.replace(/^--?/, "");
  const fits = (flag: Flag) => flag.names.includes(name) || (name.length > 1 && isAmong(name, longName(flag)));
  const last = flags.all.findLast((flag) => fits(flag) || flag.spelling === `no-${name}`);
  return last && fits(last) ? last : undefined;
}

/** Whether one of `--volumes|-v|--replicas=0` is given. Values are compared in lower case, without spaces. */
export function hasOption(call: Call, choices: string): boolean {
  return choices.split("|").some((choice) => {
    const [option = "", value] = choice.split(/=(.*)/);
    const flag = flagNamed(call, option);
    if (!flag) return false;
    if (value) return isAmong(value, givenValue(call, flag).toLowerCase().replace(/\s/g, ""));
    return flag.needsValue || !isAmong("false|f|0", attached(flag)?.toLowerCase() ?? "");
  });
}

/** Whether one of these options asks for a dry run. A value that we do not know, such as `none` or `$MODE`, does not. */
export function isDryRun(call: Call, choices = "", before?: Word): boolean {
  const { args } = call.invocation;
  return choices.split("|").some((choice) => {
    const flag = choice ? flagNamed(call, choice.replace(/=.*/, "")) : undefined;
    if (!flag || (before && args.indexOf(flag.word) > args.indexOf(before))) return false;
    return isAmong("true|t|1|client|server", attached(flag)?.toLowerCase() ?? "true");
  });
}

export function asksForHelp(call: Call): boolean {
  const h = call.flags.all.find(({ word }) => word.text === "-h");
  // With a value, `-h` names a host.
  const isBare = h !== undefined && /^(?:-|$)/.test(givenValue(call, h));
  const [first] = leadingOperands(call);
  return isBare || first?.word.text === "help" || hasOption(call, "--help|--usage|-?");
}

const RESOURCE_OPTIONS =
  "n|g|name|names|id|ids|identifier|arn|bucket|app|topic|queue|group|namespace|target|filename|selector";
const MOST_OPTIONS_SHOWN = 8;

function namesResource(flag: Flag): boolean {
  const name = flag.isListed ? (flag.names.at(-1) ?? "") : longName(flag);
  return name === "queue-url" || isAmong(RESOURCE_OPTIONS, name.slice(name.lastIndexOf("-") + 1));
}

/** The resources that a command names. Other options stay out, as they may hold secrets. */
export function describeTargets(call: Call, namesFrom = 0): string | undefined {
  const all = leadingOperands(call);
  // A sync only reads its source.
  const isSync = isAmong("sync|rsync|mirror", all[namesFrom - 1]?.word.text ?? "") && all.length === namesFrom + 2;
  const operands = isSync ? all.slice(-1) : all.slice(namesFrom).filter(({ mayBeValue }) => !mayBeValue);
  const options = call.flags.all
    .filter(namesResource)
    .slice(0, MOST_OPTIONS_SHOWN)
    .map((flag) => [flag.word.text.split("=")[0], givenValue(call, flag)])
    .filter(([, value]) => value && !value.startsWith("-"));
  const names = [...operands.map(({ word }) => word.text), ...new Set(options.map((pair) => pair.join(" ")))];
  return names.length > 0 ? `Target: ${names.join(" ")}.` : undefined;
}
