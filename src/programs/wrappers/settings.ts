import { byProgram } from "../../base/names.ts";
import type { Unwrapper } from "../../syntax/shell/launch.ts";

const VARIABLE =
  /^(?:(?:GIT_|GIT_SEQUENCE_)?EDITOR|VISUAL|(?:GIT_|MAN)?PAGER|GIT_SSH_COMMAND|GIT_EXTERNAL_DIFF|PROMPT_COMMAND)$/;

/** Finds a command in a program's argument, as the first group. */
const settingOf = byProgram<RegExp>(() => ({
  git: /^(?:core\.(?:pager|editor|sshCommand|fsmonitor)=|diff\.external=|credential\.helper=!|--(?:extcmd|upload-pack|receive-pack)=)(.+)/is,
  "ssh|scp|sftp": /^(?:-o)?(?:Proxy|Local|Remote)Command[= ](.+)/is,
  tar: /^--(?:checkpoint-action=exec|to-command|use-compress-program)=(.+)/s,
  "vi|vim|nvim|ex": /^\+?:?(?:silent!? )?!(.+)/s,
  gdb: /^shell (.+)/s,
  "sed|gsed": /^[\d$]*e (.+)/s,
  osascript: /\bdo shell script "([^"]+)"/,
}));

/** Commands that a program is told to use for a part of its work: a pager, an editor, a proxy, a shell escape. */
export const inSettings: Unwrapper = ({ program, args, assignments, parent }) => {
  const setting = settingOf(program);
  const scripts = setting ? args.flatMap(({ marked }) => setting.exec(marked)?.[1] ?? []) : [];
  if (assignments !== parent?.assignments) {
    for (const [name, { marked }] of assignments) if (VARIABLE.test(name)) scripts.push(marked);
  }
  return scripts.map((script) => ({ script, takesStdin: true, isAside: true }));
};
