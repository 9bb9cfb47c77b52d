// A value that a line does not show is written as one private-use character: a marker. See `Word.marked`.

const MARKER = /[\uE000-\uF8FF]/;
export const MARKERS = /[\uE000-\uF8FF]/g;

export const hasHole = (marked: string): boolean => MARKER.test(marked);

export const startsWithHole = (marked: string): boolean => hasHole(marked.charAt(0));

/** The first marker. It stands for text that a program computes. */
export const UNREADABLE = "\uE000";
