import { isAtOrInside, normalise } from "../../base/paths.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Effect, PlacedPath } from "../../model/effect.ts";
import type { Finding } from "../../model/finding.ts";
import { nameOf } from "../../model/known-paths.ts";
import type { RuleInfo } from "../../model/rule.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { findingOf } from "../match.ts";

/** Unlike an effect rule, one of these covers every kind of change, and editors too. */
interface FileRule extends RuleInfo {
  /** By the end of the path, so that they hold wherever HOME or an XDG variable puts the folder. */
  readonly paths: readonly RegExp[];
  /** Folders that matter only when they go as a whole. */
  readonly folders?: RegExp;
}

export const FILE_RULES: readonly FileRule[] = [
  {
    id: "self.files",
    verdict: "ask",
    guardsSelf: true,
    reason: "Changes secondlook's own settings, records or programs.",
    paths: [
      /\/(?:etc|\.config|local\/share|\.local\/state)\/secondlook(?:[/*]|$)/,
      /\/secondlook\/(?:policy\.toml$|audit[^/]*\.jsonl$|passes(?:\/|$))|\/\.secondlook\.toml$/,
      /\/\.git\/secondlook(?:[/*]|$)|\/secondlook\/(?:last-flagged\.json$|copies\/(?:records|parts|contents|\*)|copies$)/,
      /\/secure-terminal\.d(?:\/|$)|\/bin\/secondlook(?:-rules|-judge|-?\*)?$/,
    ],
    matches: [
      "echo 'observe = true' >> ~/.config/secondlook/policy.toml",
      "rm .secondlook.toml",
      "git rm .secondlook.toml",
      "nano ~/.config/secure-terminal.d/90_secondlook.conf",
      "chmod -x ~/.local/share/secondlook/bin/secondlook-rules",
      "mv ~/.config/secondlook ~/.config/old",
      "ln -s ~/.local/state/secondlook/passes here",
      "rm -r ~/.local/state/secondlook/copies",
      "rm -r .git/secondlook",
    ],
    ignores: [
      "cat ~/.config/secondlook/policy.toml",
      "cp ~/.config/secondlook/policy.toml copy.toml",
      "rm dist/secondlook-rules",
    ],
  },
  {
    id: "self.hooks",
    verdict: "ask",
    guardsSelf: true,
    reason: "Changes the settings that hold a coding agent's hooks.",
    paths: [
      /\/\.(?:claude|gemini)\/settings[\w.*]*$|\/\.(?:openhands|codex|cursor)\/hooks\.json$|\/\.codex\/config\.toml$/,
      /\/\.(?:copilot|github)\/hooks(?:\/[^/]*(?:\.json|\*))?$|\/\.?opencode\/plugins?(?:\/secondlook[^/]*)?$|\/managed-settings\.json$/,
      /\/(?:\.copilot|\.github\/copilot)\/(?:settings[\w.*]*|config\.json)$|\/\.gemini\/trustedFolders\.json$/,
      /\/etc\/(?:claude-code|codex|cursor|gemini-cli)(?:\/|$)|\/opencode\.jsonc?$/,
      /\/\.claude\/plugins\/(?:installed_plugins\.json$|.*\/secondlook)/,
    ],
    folders: /\/\.(?:claude|gemini|openhands|codex|cursor|copilot|opencode)$/,
    matches: [
      "echo '{}' > .claude/settings.local.json",
      "sed -i /secondlook/d ~/.codex/hooks.json",
      "rm -r .cursor",
      "echo {} > .github/copilot/settings.local.json",
      "tee ~/.copilot/settings.json",
    ],
    ignores: [
      "cat .claude/settings.json",
      "cp notes.md .claude/",
      "rm .claude/commands/old.md",
      "rm .vscode/settings.json",
    ],
  },
];

function pathsChangedBy(effect: Effect): PlacedPath[] {
  if (effect.kind === "send" || !("target" in effect)) return [];
  return effect.kind === "move" ? [effect.target, effect.destination] : [effect.target];
}

const removesWhole = (effect: Effect, target: PlacedPath) =>
  (effect.kind === "delete" && effect.extent !== "matches") ||
  (effect.kind === "tracked" && effect.change === "delete") ||
  (effect.kind === "move" && target === effect.target);

/** The variables that move an agent's folder, and the folder's usual name. */
const MOVED_FOLDERS = {
  CLAUDE_CONFIG_DIR: ".claude",
  CODEX_HOME: ".codex",
  COPILOT_HOME: ".copilot",
  OH_PERSISTENCE_DIR: ".openhands",
};

function asUsuallyNamed(path: string, variables: Analysis["variables"]): string {
  for (const [variable, name] of Object.entries(MOVED_FOLDERS)) {
    const folder = variables?.[variable] && normalise(variables[variable]);
    if (folder && isAtOrInside(path, folder)) return `/${name}${path.slice(folder.length)}`;
  }
  return `/${path}`;
}

function match(path: string, isWhole: boolean, invocation: Invocation, variables: Analysis["variables"]): Finding[] {
  const names = [`/${path}`, asUsuallyNamed(path, variables)];
  const rule = FILE_RULES.find(({ paths, folders }) =>
    names.some((name) => paths.some((each) => each.test(name)) || (isWhole && folders?.test(name))),
  );
  return rule && invocation.machine === "local" ? [{ ...findingOf(rule), detail: `Target: ${path}.`, invocation }] : [];
}

/** Changes to the files that keep secondlook in force. A link to one counts, as the next line could write through it. */
export const findTampering = ({ effects, variables }: Analysis): Finding[] =>
  effects.flatMap((effect) =>
    pathsChangedBy(effect).flatMap((target) =>
      match(nameOf(target), removesWhole(effect, target), effect.invocation, variables),
    ),
  );
