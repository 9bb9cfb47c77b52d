import { type Budget, LimitReached } from "../../base/limits.ts";
import { hasHole, MARKERS } from "../../base/markers.ts";
import { type Hole, quote, type Span, type Stream, type Word } from "./word.ts";

const FIRST_MARKER = 0xe000;
const MOST_HOLES = 6400;
const MOST_CHOICES = 100;
const COMPUTED: Hole = { source: "<computed>", mayBeEmpty: false };
const ITEM = "{}";

/** What a search or a program fills in has no name that the user has typed, and is shown as `*`. */
export function withoutPlaceholders(text: string, words: readonly Word[]): string {
  const hasItem = words.some(({ holes }) => holes.some(({ source }) => source === ITEM));
  return (hasItem ? text.replaceAll(ITEM, "*") : text).replaceAll(COMPUTED.source, "*");
}

/** The unknown values of one line, each behind a marker character. */
export class Holes {
  /** In the order of their markers. The first marker is `UNREADABLE`. */
  private readonly holes: Hole[] = [COMPUTED];
  private readonly plainMarkers = new Map<string, string>();
  private readonly budget: Budget;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  mark(hole: Hole): string {
    const { stream } = hole;
    // Holes that carry nothing but their source can share a marker.
    const isPlain = stream
      ? stream.origin === "program" && !stream.listing && !stream.files && !hole.isItem
      : !hole.choices;
    const known = isPlain ? this.plainMarkers.get(hole.source) : undefined;
    if (known) return known;

    if (this.holes.length === MOST_HOLES) throw new LimitReached("6,400 unknown values");
    const marker = String.fromCharCode(FIRST_MARKER + this.holes.push(hole) - 1);
    if (isPlain) this.plainMarkers.set(hole.source, marker);
    return marker;
  }

  /** Each entry of a stream in turn. */
  itemOf(stream: Stream): string {
    return this.mark({ source: ITEM, mayBeEmpty: false, isItem: true, stream });
  }

  /** A value that is one of these. */
  oneOf(source: string, values: readonly string[]): string {
    const choicesIn = (value: string) => (value.length === 1 && hasHole(value) && this.behind(value).choices) || value;
    const choices = values.length > MOST_CHOICES ? values : [...new Set(values.flatMap(choicesIn))];
    if (choices.length > MOST_CHOICES) return this.mark({ source, mayBeEmpty: true });
    return this.mark({ source, mayBeEmpty: choices.includes(""), choices });
  }

  word(marked: string, isGlob = false, source?: string, span?: Span): Word {
    this.budget.spendWords(1);
    this.budget.spendText(marked.length);
    const holes: Hole[] = [];
    const text = !hasHole(marked)
      ? marked
      : marked.replace(MARKERS, (marker) => {
          const hole = this.behind(marker);
          holes.push(hole);
          return hole.source;
        });
    const kindIfKnown = isGlob ? "glob" : "literal";
    const kind = holes.length > 0 ? "unknown" : kindIfKnown;
    return { kind, text, marked, source: source ?? (isGlob ? text : quote(text)), holes, span };
  }

  /** For text whose quoting is no longer known: any `*` makes it a pattern. */
  wordOrGlob(marked: string, source?: string, span?: Span): Word {
    return this.word(marked, marked.includes("*"), source, span);
  }

  /** What a word becomes if none of its variables is set. */
  emptied(word: Word): Word {
    const marked = word.marked.replace(MARKERS, (marker) => {
      const { mayBeEmpty, fallback = marker } = this.behind(marker);
      return mayBeEmpty ? "" : fallback;
    });
    return this.wordOrGlob(marked);
  }

  /** Each word that a word may turn out to be. Amid other text an empty choice stays a hole, for `emptied` to try. */
  spelledOut(word: Word): Word[] {
    const at = word.holes.findIndex(({ choices }) => choices);
    const marker = at < 0 ? undefined : word.marked.match(MARKERS)?.[at];
    if (!marker) return [word];
    return (word.holes[at]?.choices ?? []).flatMap((choice) => {
      if (choice === "" && word.marked !== marker) return [word];
      const marked = word.marked.replace(marker, () => choice);
      return this.spelledOut(this.wordOrGlob(marked, word.source, word.span));
    });
  }

  private behind(marker: string): Hole {
    return this.holes[marker.charCodeAt(0) - FIRST_MARKER] ?? COMPUTED;
  }
}
