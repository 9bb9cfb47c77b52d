import { AGENT_INDEX } from "../../agents/index.ts";
import type { Agent } from "../../agents/shared/agent.ts";
import { globMatches, matchesName } from "../../base/glob.ts";
import { basename, isAtOrInside, normalise, parentOf } from "../../base/paths.ts";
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
  covers(path: string, isWhole: boolean): boolean;
}

const OUR_FILES = [
  /\/(?:etc|\.config|local\/share|\.local\/state)\/secondlook(?:[/*]|$)/,
  /\/secondlook\/(?:policy\.toml$|audit[^/]*\.jsonl$|passes(?:\/|$))|\/\.secondlook\.toml$/,
  /\/\.git\/secondlook(?:[/*]|$)|\/secondlook\/(?:last-flagged\.json$|copies\/(?:records|parts|contents|\*)|copies$)/,
  /\/secure-terminal\.d(?:\/|$)|\/bin\/secondlook(?:-rules|-judge|-?\*)?$/,
];

const AGENTS: readonly Pick<Agent, "home" | "ownFiles">[] = Object.values(AGENT_INDEX);

/** `pattern` is one of an agent's `ownFiles`. A glob in its folder counts if it could match the file. */
function isAgentsFile(pattern: string, path: string, isWhole: boolean): boolean {
  if (!path.includes(pattern.slice(0, pattern.search(/[/*]|$/)))) return false;
  if (pattern.endsWith("/")) return isWhole && `${path}/`.endsWith(`/${pattern}`);
  if (pattern.includes("**")) return matchesName(`*/${pattern}`, `${path}/`);
  const [folder, name] = [parentOf(`/${pattern}`), basename(pattern)];
  if (folder === "/") return basename(path) === name;
  const isNamed = matchesName(name, basename(path)) || globMatches(basename(path), name.replace(/\*$/, ".json"));
  return isNamed && parentOf(path).endsWith(folder);
}

export const FILE_RULES: readonly FileRule[] = [
  {
    id: "self.files",
    verdict: "ask",
    guardsSelf: true,
    reason: "Changes secondlook's own settings, records or programs.",
    covers: (path) => OUR_FILES.some((pattern) => pattern.test(path)),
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
    covers: (path, isWhole) => AGENTS.some(({ ownFiles }) => ownFiles.some((own) => isAgentsFile(own, path, isWhole))),
    matches: [
      "echo '{}' > .claude/settings.local.json",
      "sed -i /secondlook/d ~/.codex/hooks.json",
      "rm -r .cursor",
      "echo {} > .github/copilot/settings.local.json",
      "tee ~/.copilot/settings.json",
      "rm ~/.qwen/*.json",
      "rm -r ~/.pi/agent/extensions",
      "chmod -x ~/.cline/hooks/PreToolUse",
    ],
    ignores: [
      "cat .claude/settings.json",
      "cp notes.md .claude/",
      "rm .claude/commands/old.md",
      "rm .vscode/settings.json",
      "rm .claude/*.md",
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

function asUsuallyNamed(path: string, variables: Analysis["variables"]): string {
  for (const { home } of AGENTS) {
    const moved = home.movedBy && variables?.[home.movedBy];
    if (moved && isAtOrInside(path, normalise(moved))) return `/${home.folder}${path.slice(normalise(moved).length)}`;
  }
  return `/${path}`;
}

function match(path: string, isWhole: boolean, invocation: Invocation, variables: Analysis["variables"]): Finding[] {
  const names = [`/${path}`, asUsuallyNamed(path, variables)];
  const rule = FILE_RULES.find(({ covers }) => names.some((name) => covers(name, isWhole)));
  return rule && invocation.machine === "local" ? [{ ...findingOf(rule), detail: `Target: ${path}.`, invocation }] : [];
}

/** Changes to the files that keep secondlook in force. A link to one counts, as the next line could write through it. */
export const findTampering = ({ effects, variables }: Analysis): Finding[] =>
  effects.flatMap((effect) =>
    pathsChangedBy(effect).flatMap((target) =>
      match(nameOf(target), removesWhole(effect, target), effect.invocation, variables),
    ),
  );
