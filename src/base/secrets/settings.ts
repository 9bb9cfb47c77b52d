// A name and its value together: a shell's variable, or a setting in `.env` or a kubeconfig.

import { mentionsSecret, namesOtherThing, namesPlace, namesSecret } from "./names.ts";
import { isPath, isStandIn, looksRandom } from "./values.ts";

export interface NamedValue {
  readonly name: string;
  readonly value: string;
}

/** `NAME=value`, `name: value`, `"name": "value"`. */
const SETTING = /(?<![\w.-])([\w.-]{1,100})["']?[ \t]{0,40}[=:](?!\/\/)[ \t]*(?:"([^"]*)"|'([^']*)'|([^\s{[]\S*))/g;
const URL_PASSWORD = /:\/\/([^\s:/@]*):([^\s/@]+)@/;
/** In a URL's query or a connection string: `Server=db;Password=x`. */
const INNER_SETTING = /[;?& ]([\w-]{1,40})=([^;& ]*)/g;
const LONGEST_VALUE = 4096;

const innerSettings = (value: string): NamedValue[] =>
  [...value.matchAll(INNER_SETTING)].map(([, name = "", value = ""]) => ({ name, value }));

/** The settings on one line. A URL's password is one too, since a line may hold nothing but the URL. */
export function settingsIn(line: string): NamedValue[] {
  const [, user, password] = URL_PASSWORD.exec(line) ?? [];
  const named = [...line.matchAll(SETTING)].flatMap(([, name = "", ...values]) => {
    const value = values.join("").replace(/,$/, "").slice(0, LONGEST_VALUE);
    return [{ name, value }, ...innerSettings(value).filter((inner) => namesSecret(inner.name))];
  });
  return password && password !== user ? [...named, { name: "password", value: password }] : named;
}

/** For a file that is there to hold secrets, and for the environment. */
export function isSecretSetting({ name, value }: NamedValue): boolean {
  if (/(?:^|_)pin$/i.test(name) && /^\d{4,}$/.test(value)) return true;
  const isGenerated = /^[\w+=-]{24,}$/.test(value) && looksRandom(value) && !namesOtherThing(name);
  return (isGenerated || namesSecret(name)) && !isStandIn(value) && !isPath(value);
}

/** A number, a word in one case, or words that each start with a capital. */
const PLAIN = /^(?:.{0,5}|\d+|[A-Z]+|[A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*)$/;

/**
 * Whether a variable's value must stay out of messages, the log and prompts: its name says so, or it could be a
 * password whatever its name. A path that `exists` is none.
 */
export function mayBeSecret(name: string, value: string, exists?: (path: string) => boolean): boolean {
  if ((value.includes("://") && /[@?]/.test(value)) || settingsIn(value).some((inner) => mentionsSecret(inner.name)))
    return true;
  const isSuspect = mentionsSecret(name)
    ? !(namesPlace(name) && /^[~./]|^$/.test(value))
    : !namesPlace(name) && !isPath(value) && !value.split(/[^A-Za-z\d]+/).every((run) => PLAIN.test(run));
  // A bare word could be a password that some folder happens to share.
  return isSuspect && !(/[/._]/.test(value) && exists?.(value));
}
