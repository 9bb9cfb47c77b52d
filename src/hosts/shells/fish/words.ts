// fish's quotes and variables, and how bash spells them.

export const QUOTED = String.raw`'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?`;
export const VARIABLE = String.raw`\$(\w+)(?:\[([^\]]{0,40})\])?`;

/** fish counts from 1. */
export function itemsOf(name: string, index = "1.."): string {
  const [whole, from = "", toEnd] = /^([1-9]\d*)(\.\.(?:-1)?)?$/.exec(index) ?? [];
  if (!whole) return `$(: ${name})`;
  if (name === "argv") return toEnd ? `\${@:${from}}` : `\${${from}}`;
  return toEnd ? `\${${name}[@]:${Number(from) - 1}}` : `\${${name}[${Number(from) - 1}]}`;
}

/** In fish a backslash can escape a single quote, and a backtick is an ordinary character. */
export function fromQuoted(token: string): string {
  if (token.startsWith("'")) return token.replace(/\\(['\\])/g, (_, kept) => (kept === "'" ? "'\\''" : kept));
  return token.replace(new RegExp(String.raw`\\.|${"`"}|${VARIABLE}`, "gs"), (whole, name?: string, index?: string) => {
    if (whole === "`") return "\\`";
    return name && (index !== undefined || name === "argv") ? itemsOf(name, index) : whole;
  });
}

/** Unlike in a POSIX shell, a backslash is special inside fish's single quotes. */
export const quoteForFish = (word: string): string => `'${word.replace(/['\\]/g, "\\$&")}'`;
