import type { ShellRequest } from "./request.ts";

const QUOTED_OR_VARIABLE = /'[^']*'|"(?:\\.|[^"\\])*"|\\.|\$(?:\{(\w+)\}|([A-Za-z_]\w*|\d)(?![\w[:]))/gs;
const SPLIT_OR_MATCHED = /[\s*?[]/;

/** The engine reads bash, which splits an unquoted value. zsh keeps it whole, and takes `$list` for all its items. */
export function fromZsh(text: string, variables: ShellRequest["variables"]): string {
  const setWithBlanks = Array.from(text.matchAll(/\b(\w{1,64})=["'][^"'\s]{0,200}\s/g), ([, name]) => name);
  return text.replace(QUOTED_OR_VARIABLE, (whole, braced?: string, bare?: string) => {
    const name = braced ?? bare ?? "";
    const items = variables.get(name) ?? [];
    if (items.length > 1) return `"\${${name}[@]}"`;
    const needsQuotes = /^\d/.test(name) || SPLIT_OR_MATCHED.test(items[0] ?? "") || setWithBlanks.includes(name);
    return needsQuotes ? `"${whole}"` : whole;
  });
}
