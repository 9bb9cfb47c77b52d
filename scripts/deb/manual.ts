import type { Command } from "commander";
import { outline, type Topic } from "./outline.ts";

const roff = (text: string) =>
  text
    .replaceAll("\\", "\\e")
    .replaceAll("-", "\\-")
    .replace(/^(?=[.'])/gm, "\\&");

const entry = (term: string, text: string) => `.TP\n\\fB${roff(term)}\\fR\n${roff(text)}`;

function parameters({ command, options }: Topic): string[] {
  const help = command.createHelp();
  return [
    ...help.visibleArguments(command).map((each) => entry(each.name(), help.argumentDescription(each))),
    ...options.filter((each) => each.long !== "--help").map((each) => entry(each.flags, help.optionDescription(each))),
  ];
}

function section(topic: Topic): string[] {
  const { path, command } = topic;
  return [`.SS ${roff(`secondlook${path} ${command.usage()}`)}`, roff(command.description()), ...parameters(topic)];
}

const FILES = {
  "/usr/bin/secondlook-rules, /usr/bin/secondlook-judge": "The handlers. Start one with --help for its flags.",
  "/etc/secondlook/policy.toml": "The administrator's policy.",
  "~/.config/secondlook/policy.toml": "Your policy.",
  ".secondlook.toml": "A project's policy.",
  "/usr/share/doc/secondlook/": "The full manual.",
};

export function manual(program: Command): string {
  const topics = outline(program);
  return `${[
    `.TH SECONDLOOK 1 "" "secondlook ${program.version()}" "User Commands"`,
    ".SH NAME\nsecondlook \\- a guard for command lines",
    `.SH SYNOPSIS\n\\fBsecondlook\\fR ${roff(program.usage())}`,
    `.SH DESCRIPTION\n${roff(program.description())}`,
    ".SH OPTIONS",
    ...topics.slice(0, 1).flatMap(parameters),
    ".SH COMMANDS",
    ...topics.slice(1).flatMap(section),
    ".SH FILES",
    ...Object.entries(FILES).map(([file, text]) => entry(file, text)),
  ].join("\n")}\n`;
}
