import type { Invocation } from "../../syntax/shell/invocation.ts";

/** Whether an argument is a commit message or a text to look for in the history, and so no path, whatever it holds. */
export function isGitMessage({ program, args }: Invocation, place: number): boolean {
  const [subcommand = "", option = "", word] = [args[0]?.text, args[place - 1]?.text, args[place]];
  if (program !== "git" || !word || word.kind === "glob") return false;
  if (subcommand === "log") return ["--grep", "-S", "-G"].includes(option) || /^(--grep=|-[SG])/.test(word.text);
  const takesMessage = ["commit", "tag", "merge", "stash"].includes(subcommand);
  return takesMessage && (/^(-[asq]*m|--message)$/.test(option) || /^(-[asq]*m|--message=)/.test(word.text));
}
