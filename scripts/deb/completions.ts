// Each script finds the subcommand so far, then offers its words. Where it has none, the shell offers files.
import type { Command } from "commander";
import { quote } from "shlex";
import { quoteForFish } from "../../src/hosts/shells/fish/words.ts";
import { outline, type Topic } from "./outline.ts";

type Offer = readonly [word: string, description: string];

const choices = (words: readonly string[] = []) => words.map((word): Offer => [word, ""]);

const offers = ({ command, subcommands, options }: Topic): Offer[] => [
  ...subcommands.map((each): Offer => [each.name(), each.description()]),
  ...command.registeredArguments.flatMap((each) => choices(each.argChoices)),
  ...options.map((each): Offer => [each.long ?? each.flags, each.description]),
];

/** What to offer, by a pattern for the subcommand and the previous word. The first match counts. */
function cases(topics: readonly Topic[]): { path: string; previous?: string; offered: Offer[] }[] {
  return topics.flatMap((topic) => [
    ...topic.options
      .filter((each) => each.required)
      .map((each) => ({ path: topic.path, previous: each.long, offered: choices(each.argChoices) })),
    { path: topic.path, offered: offers(topic) },
  ]);
}

const subcommandPaths = (topics: readonly Topic[]) => topics.slice(1).map(({ path }) => quote(path));

/** The part that bash and zsh share: sets `offers` from the words before the cursor. */
function chooseOffers(program: Command, show: (offer: Offer) => string): string {
  const topics = outline(program);
  const arms = cases(topics).map(({ path, previous, offered }) => {
    const pattern = previous ? quote(`${path}/${previous}`) : `${quote(`${path}/`)}*`;
    return `    ${pattern}) offers=(${offered.map((offer) => quote(show(offer))).join(" ")}) ;;`;
  });
  return `  local subcommand="" word="" offers
  for word in "\${before[@]}"; do
    case "$subcommand $word" in ${subcommandPaths(topics).join(" | ")}) subcommand="$subcommand $word" ;; esac
  done
  case "$subcommand/$word" in
${arms.join("\n")}
  esac`;
}

export const bashCompletion = (program: Command): string => `_secondlook() {
  local before=("\${COMP_WORDS[@]:0:COMP_CWORD}")
${chooseOffers(program, ([word]) => word)}
  mapfile -t COMPREPLY < <(compgen -W "\${offers[*]}" -- "\${COMP_WORDS[COMP_CWORD]}")
}
complete -o default -F _secondlook secondlook
`;

export const zshCompletion = (program: Command): string => `#compdef secondlook
_secondlook() {
  local before=("\${(@)words[1,CURRENT-1]}")
${chooseOffers(program, (offer) => offer.filter(Boolean).join(":"))}
  _describe secondlook offers || _files
}
_secondlook "$@"
`;

export function fishCompletion(program: Command): string {
  const topics = outline(program);
  const arms = cases(topics).map(({ path, previous = "*", offered }) => {
    const words = offered.flat().map(quoteForFish).join(" ");
    return `        case ${quoteForFish(`${path}/${previous}`)}\n${words && `            printf '%s\\t%s\\n' ${words}\n`}`;
  });
  return `function __secondlook_offers
    set -l before (commandline -opc)
    set -l subcommand ''
    for word in $before
        contains -- "$subcommand $word" ${subcommandPaths(topics).join(" ")}; and set subcommand "$subcommand $word"
    end
    switch "$subcommand/$before[-1]"
${arms.join("")}    end
end
complete -c secondlook -f -a '(__secondlook_offers)'
complete -c secondlook -F -n 'not __secondlook_offers | string match -qr "^[^-]"'
`;
}
