/** The one list of shells. */
export const SHELLS = ["sh", "bash", "zsh", "dash", "ash", "ksh", "mksh", "fish", "csh", "tcsh", "yash", "rbash"];

/** Whether a script's `#!` line names a shell. */
export const namesShell = (script: string): boolean =>
  script.startsWith("#!") &&
  (script.slice(0, 128).split("\n")[0] ?? "").split(/[\s/]/).some((word) => SHELLS.includes(word));
