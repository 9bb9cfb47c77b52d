import { remembered } from "../base/memory.ts";
import { RM_OPTIONS } from "../programs/files/rm.ts";
import { subcommand } from "../programs/git/table.ts";
import { rulesOn } from "../programs/look-up.ts";
import { type Command, command } from "../syntax/command.ts";

/** Commands that policies often name, and that no rule is on. */
const others = (): Command[] => [command("rm", RM_OPTIONS), subcommand("commit")];

/**
 * A command that a policy names, such as `git push`, with what the rules know of its options: their other spellings,
 * and which take a value.
 */
export const withKnownOptions = remembered((words): Command => {
  const [name = "", ...steps] = words.split(" ");
  const known = rulesOn(name)
    .flatMap(({ on }) => on)
    .concat(others())
    .filter(({ programs }) => programs.includes(name));
  const own = known.find(({ path }) => path.every((step, place) => step.includes(steps[place] ?? "")));
  const base = command(name, own?.globalOptions || (known[0]?.globalOptions ?? ""));
  // A list for the whole program is wrong for some subcommands: `-t` takes a value in `docker stop`, not in `docker run`.
  const options = own?.path.length ? own.options : base.options.replace(/=\??/g, "");
  return { ...(steps.length > 0 ? base.sub(steps.join(" ")) : base), options };
});
