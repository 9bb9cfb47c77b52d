export interface SedCommand {
  /** Empty for a rest of the script that could not be read. */
  readonly name: string;
  readonly hasAddress: boolean;
  /** Of `s`. */
  readonly flags: string;
  /** The file of `w` or of the `w` flag, or the shell command of `e`. */
  readonly argument: string | undefined;
}

const LONGEST_SCRIPT = 10_000;
const UNREAD: SedCommand = { name: "", hasAddress: false, flags: "", argument: undefined };

/** A regular expression up to its delimiter. Versions of sed differ on one between brackets, so that is left unread. */
const expression = (end: string) =>
  String.raw`(?:\\[^]|(?!${end})[^\\\n[]|\[\^?\]?(?:\[:\w+:\]|(?!${end})[^\][\n])*\])*${end}`;
const text = (end: string) => String.raw`(?:\\[^]|(?!${end})[^\\\n])*${end}`;

const ADDRESS = String.raw`[\s;{}]*((?:[\d$,~+! ]|/${expression("/")}[IM]*)*)`;
const COMMAND = [
  String.raw`s(?<s>[^\w\s\\[\]])${expression("\\k<s>")}${text("\\k<s>")}(?<flags>[\dgpiImMe]*)(?:w *(?<also>.*))?`,
  String.raw`y(?<y>[^\w\s\\[\]])${text("\\k<y>")}${text("\\k<y>")}`,
  "[wWe] *(?<argument>.*)",
  String.raw`[aicrR#](?:\\[^]|[^\\\n])*`,
  String.raw`[:btT] *\w*(?=[;\n}]|$)`,
  String.raw`[qQl] *\d*|[=dDgGhHnNpPxzF{]`,
].join("|");

export function readSedScript(script: string): SedCommand[] {
  if (script.length > LONGEST_SCRIPT) return [UNREAD];
  const [address, command] = [new RegExp(ADDRESS, "y"), new RegExp(COMMAND, "y")];
  const commands: SedCommand[] = [];
  for (;;) {
    const hasAddress = Boolean(address.exec(script)?.[1]);
    command.lastIndex = address.lastIndex;
    const match = command.exec(script);
    if (!match) return address.lastIndex < script.length ? [...commands, UNREAD] : commands;
    const { flags = "", also, argument = also } = match.groups ?? {};
    commands.push({ name: match[0].charAt(0), hasAddress, flags, argument });
    address.lastIndex = command.lastIndex;
  }
}
