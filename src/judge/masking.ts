import { findRecognised, mask } from "../guard/secrets/redact.ts";
import { findUnexplained, type Whereabouts } from "../guard/secrets/unexplained.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Span } from "../syntax/shell/word.ts";

/** A lone word may be a password typed at the wrong moment, and what a wrapper seems to start may be an option's value. */
const isSurelyProgram = ({ program, args, parent, script }: Invocation) =>
  parent && !script ? /^[a-z_.-]+$/.test(program) : args.length > 0;

/** The modules that code imports, and the functions that it defines or calls as methods. */
const NAME_IN_CODE = /^[ \t]*(?:import|from|def|function) (\w+)|\.([a-z]\w*)\(/gm;

export type Masker = (text: string, isCode?: boolean) => string;

/** Masks every word that could be a password, but for the names of the programs that these commands start. */
export function maskerFor(commands: readonly Invocation[], where: Whereabouts): Masker {
  const programs = new Set(commands.filter(isSurelyProgram).map(({ program }) => program));
  return (text, isCode) => {
    const kept = new Uint8Array(text.length);
    const keep = (names: ReadonlySet<unknown>, words: RegExp) => {
      for (const { 0: word, index } of text.matchAll(words))
        if (names.has(word)) kept.fill(1, index, index + word.length);
    };
    keep(programs, /[\w.+-]+/g);
    if (isCode) keep(new Set([...text.matchAll(NAME_IN_CODE)].map(([, own, method]) => own ?? method)), /\w+/g);
    const isMasked = ({ start, end }: Span) => kept.subarray(start, end).includes(0);
    return mask(text, [...findRecognised(text), ...findUnexplained(text, where).filter(isMasked)]);
  };
}
