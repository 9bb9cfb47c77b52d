import { isAmong } from "./glob.ts";

const DESTROYS = `delete|del|destroy|purge|remove|rm|rmi|rmr|rmdir|terminate|drop|wipe|erase|teardown|truncate|prune|flush|\
revoke|deregister|unregister|decommission|deprovision|undeploy|unpublish|expunge|obliterate|nuke|deleteall|destroyall`;

// Behind one of these come names and values, which may be any word.
const LEADS =
  "get|list|describe|show|create|update|put|add|cancel|restore|undo|enable|disable|check|preview|estimate|is";
const ENDS_SUBCOMMAND = `${LEADS}|ls|view|read|cat|info|inspect|status|logs|tail|search|find|grep|query|diff|help|explain|\
docs|man|new|init|generate|set|edit|write|insert|rename|mv|cp|copy|clone|push|pull|upload|download|install|apply|deploy|\
publish|pub|subscribe|sub|send|invoke|call|trigger|exec|execute|run|start|stop|restart|open|ssh|connect|login|use|\
switch|select|checkout|commit|link|watch|wait|test|lint|validate|dev|serve|completion|comment|ask`;

// What a tool keeps about itself on this machine.
const OWN_SETTINGS = `config|configure|configuration|plugin|plugins|extension|extensions|context|contexts|ctx|alias|aliases|\
profile|profiles|component|components|completions|autocomplete|telemetry|cache|auth|settings|self|cli|toolchain`;

/** `apps:destroy`, `batch-delete-image` and `deleteBucket` in their parts. A file name or address has none. */
const partsOf = (word: string): string[] =>
  /^[a-z][\w:-]{0,80}$/i.test(word) ? word.split(/[:_-]|(?<=[a-z])(?=[A-Z])/).map((part) => part.toLowerCase()) : [];

export const endsSubcommand = (word: string): boolean =>
  isAmong(ENDS_SUBCOMMAND, word.slice(word.lastIndexOf(":") + 1)) || isAmong(LEADS, partsOf(word)[0] ?? "");

export const destroys = (word: string): boolean =>
  !endsSubcommand(word) && partsOf(word).some((part) => isAmong(DESTROYS, part));

/** Whether a subcommand is about the tool itself: `plugins:remove`, `config delete`, `delete context`. */
export function isAboutOwnSettings(words: readonly string[]): boolean {
  const noun = words.flatMap(partsOf).find((part) => !isAmong(DESTROYS, part));
  return noun !== undefined && isAmong(OWN_SETTINGS, noun);
}
