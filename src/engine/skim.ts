import { hasRules } from "../programs/look-up.ts";

const HEREDOCS = /^[^\n]*<<-? ?\\?['"]?(\w+)[\s\S]*?(?:\n\t*\1\b|$(?![\s\S]))/gm;

/** No quote, bracket or operator carries it on to the next line. */
const standsAlone = (line: string) =>
  ['"', "'"].every((quote) => line.split(quote).length % 2 === 1) &&
  !/[\\|&]$|[`{(]/.test(line.replace(/\$\{\w+\}/g, ""));

function isWorthReading(line: string): boolean {
  // A line that is indented is in a branch or a function, and may never run.
  const name = /^[\w.-]+(?= )/.exec(line)?.[0];
  if (name === undefined) return false;
  const pipesToShell = /\| *(?:sudo )?\w*sh\b/.test(line);
  return (name === "cd" || name === "sudo" || hasRules(name) || pipesToShell) && standsAlone(line);
}

/** Cuts a script that is too long to read down to its changes of folder, and the commands that a rule may be on. */
export const skim = (script: string): string =>
  script.replace(HEREDOCS, "").split("\n").filter(isWorthReading).join("\n");
