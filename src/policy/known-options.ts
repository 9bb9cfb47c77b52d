import { remembered } from "../base/names.ts";
import { RM_OPTIONS } from "../programs/files/rm.ts";
import { rulesOn } from "../programs/look-up.ts";
import { type Command, command } from "../syntax/command.ts";

/** Commands that policies often name, and that no rule is on. */
const others = (): Command[] => [
  command("rm", RM_OPTIONS),
  command("git").sub("commit", "n|no-verify a|all m|message= F|file= C|reuse-message="),
];

/**
 * A command that a policy names, such as `git push`, with what the rules know of its options: their other spellings,
 * and which take a value.
 */
export const withKnownOptions = remembered((words): Command => {
  const [name = "", ...subcommand] = words.split(" ");
  const known = rulesOn(name)
    .flatMap(({ on }) => on)
    .concat(others())
    .filter(({ programs }) => programs.includes(name));
  const own = known.find(({ path }) => path.every((step, place) => step.includes(subcommand[place] ?? "")));
  const base = command(name, own?.globalOptions || (known[0]?.globalOptions ?? ""));
  // A list for the whole program is wrong for some subcommands: `-t` takes a value in `docker stop`, not in `docker run`.
  const options = own?.path.length ? own.options : base.options.replace(/=\??/g, "");
  return { ...(subcommand.length > 0 ? base.sub(subcommand.join(" ")) : base), options };
});
