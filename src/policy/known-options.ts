import { RM_OPTIONS } from "../effects/deleters.ts";
import { GROUPS } from "../rules/groups.ts";
import { rulesOf } from "../rules/match.ts";
import { type Command, program } from "../shell/command.ts";
import { lists, remembered } from "../shell/names.ts";

/** Commands that policies often name, and that no rule is on. */
const others = (): Command[] => [
  program("rm", RM_OPTIONS),
  program("git").sub("commit", "n|no-verify a|all m|message= F|file= C|reuse-message="),
];

/**
 * A command that a policy names, such as `git push`, with what the rules know of its options: their other spellings,
 * and which take a value.
 */
export const withKnownOptions = remembered((words): Command => {
  const [name = "", ...subcommand] = words.split(" ");
  const known = GROUPS.filter(({ triggers }) => lists(triggers, name))
    .flatMap(rulesOf)
    .flatMap(({ on }) => (typeof on === "string" ? [] : on))
    .concat(others())
    .filter(({ programs }) => programs.includes(name));
  const own = known.find(({ path }) => path.every((step, place) => step.includes(subcommand[place] ?? "")));
  const base = program(name, own?.globalOptions || (known[0]?.globalOptions ?? ""));
  // A list for the whole program is wrong for some subcommands: `-t` takes a value in `docker stop`, not in `docker run`.
  const options = own?.path.length ? own.options : base.options.replace(/=\??/g, "");
  return { ...(subcommand.length > 0 ? base.sub(subcommand.join(" ")) : base), options };
});
