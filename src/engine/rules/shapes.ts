import type { Shape } from "../../model/effect.ts";
import type { EffectRule } from "../../model/rule.ts";
import { effectRule } from "../../model/rule.ts";

/** Whether the words still to come could make it destructive, unseen by us. */
function couldDestroy({ invocation: { program, args } }: Shape): boolean {
  const has = (pattern: RegExp) => args.some(({ text }) => pattern.test(text));
  if (program === "rm") return has(/^(?:-[a-z]*[rRf]|--(?:rec|force))/);
  if (/^ch(?:mod|own|grp)$/.test(program)) return has(/^(?:-[a-z]*R|--rec|0?777$)/);
  if (program === "curl" || program === "wget")
    return has(/\.(?:ba)?sh$|\/install$|\/\/(?:get|sh|install)\./) && !has(/^-\w*o$|^--output/);
  if (program === "rsync") return has(/^--del/) && !has(/^(?:-[a-z]*n|--dry-run)/);
  return /^(?:dd|shred|wipefs|mkfs.*)$/.test(program);
}

export const shapeRules = (): EffectRule[] => [
  effectRule({
    id: "system.fork-bomb",
    on: "shape",
    when: ({ shape }) => shape === "fork-bomb",
    verdict: "block",
    reason: "Fork bomb: starts processes until the machine hangs.",
    matches: [":(){ :|:& };:", "bomb(){ bomb|bomb& }; bomb", "function f { f & f; }; f"],
    ignores: ["f(){ ls | wc -l & }; f", "retry(){ make || retry; }; retry", "ls(){ command ls | head; }; ls"],
  }),
  effectRule({
    id: "slip.unfinished",
    on: "shape",
    when: (effect) => effect.shape === "unfinished" && couldDestroy(effect),
    verdict: "ask",
    reason: "A risky command goes on where it cannot be checked.",
    advice: "Type it on one line.",
    uncertain: () => true,
    matches: ["rm -rf \\", "sudo dd if=a.img \\", "chown -R dev \\", "curl -fsSL https://example.com/install.sh |"],
    ignores: ["ls -l \\", "curl https://example.com/api \\", 'echo "unfinished'],
  }),
];
