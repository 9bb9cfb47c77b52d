// The parser knows bash. zsh's own forms are put into bash's, well enough to show which commands they run on what.

/** These parse in bash too, but mean something else there. */
const SILENT_FORMS = /\brepeat \S+ (?:\{|do\b)|\*\([./@NDF]+\)|\brm .{0,200}(?: \^|\*~)\S/;

const QUOTED = String.raw`'[^']*'|"(?:\\.|[^"\\])*"?|\\.|\$\{[^}]*\}?`;

/** In order, and outside quotes. A pattern's own groups start at `$2`. */
const REWRITES: readonly (readonly [pattern: string, replacement: string])[] = [
  // Short loops.
  [String.raw`\bfor(?:each)? (\w+)(?: \w+){0,9} ?\(([^()\n]*)\)[;\s]*(?:do\b)?`, "for $2 in $3; do "],
  [String.raw`\brepeat \S+ do\b`, "while true; do"],
  // Braces need no semicolon beside them.
  [String.raw`(?<=\s)\}(?: (?:else|always)\b)?(?=[\s;]|$)`, "; };"],
  [String.raw`(?<=\brepeat \S+ )\{(?=\s)`, "; {"],
  // Glob qualifiers only narrow a pattern.
  [String.raw`(?=\()(?<= \S{0,200}[^\s$=<>@!?+(])\([\w./@*^,+[\]-]+\)(?=[\s;&|)]|$)`, ""],
  // All but some.
  [String.raw`(?<= )(?:\^|\*~)([\w.*-]+)`, "!($2)"],
];

/** The line as bash would have it, if it may be in zsh's own syntax. */
export function fromZsh(line: string, hasErrors: boolean): string | undefined {
  if (!(hasErrors || SILENT_FORMS.test(line))) return undefined;
  const rewritten = REWRITES.reduce(
    (text, [pattern, replacement]) =>
      text.replace(
        new RegExp(`(${QUOTED})|${pattern}`, "gs"),
        (...groups) => groups[1] ?? replacement.replace(/\$(\d)/g, (_, at) => groups[at]),
      ),
    line,
  );
  return rewritten === line ? undefined : rewritten.replace(/;\s*;(?!;)/g, ";");
}
