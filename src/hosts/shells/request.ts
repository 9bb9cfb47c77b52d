// What install/shell/* write to the handler's stdin: fields that each end in NUL. The first three are the text in the
// editor, the command's earlier lines, and what stdout held when the person chose to run one of those. Pairs of a label
// and a value follow. All but the first field are optional, since an open shell keeps its snippet through an upgrade.

export interface ShellRequest {
  readonly typed: string;
  readonly earlier: string;
  readonly accepted: string;
  /** Labelled with their bare names. */
  readonly aliases: ReadonlyMap<string, string>;
  /** `global NAME`: zsh puts these in wherever they stand. */
  readonly globalAliases: ReadonlyMap<string, string>;
  /** `function NAME`: the source that defines it. */
  readonly functions: ReadonlyMap<string, string>;
  /** `variable NAME`, once for each item. `unset NAME` stands for none. */
  readonly variables: ReadonlyMap<string, readonly string[]>;
  /** `shell columns`, `shell pid`, `shell bytes-read`, `shell looks-again`, and zsh's `shell splits-words`. */
  readonly shell: ReadonlyMap<string, string>;
}

export function readRequest(input: string): ShellRequest {
  const [typed = "", earlier = "", accepted = "", ...pairs] = input.split("\0");
  const texts = () => new Map<string, string>();
  const [aliases, globalAliases, functions, shell] = [texts(), texts(), texts(), texts()];
  const variables = new Map<string, string[]>();
  for (let at = 1; at < pairs.length; at += 2) {
    const [kind = "", name] = (pairs[at - 1] ?? "").split(" ", 2);
    const value = pairs[at] ?? "";
    if (name === undefined) aliases.set(kind, value);
    else if (kind === "global") globalAliases.set(name, value);
    else if (kind === "function") functions.set(name, value);
    else if (kind === "shell") shell.set(name, value);
    else if (!variables.has(name)) variables.set(name, kind === "unset" ? [] : [value]);
    else variables.get(name)?.push(value);
  }
  return { typed, earlier, accepted, aliases, globalAliases, functions, variables, shell };
}
