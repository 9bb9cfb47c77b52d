import type { Shape } from "../../model/effect.ts";
import type { EffectRule } from "../../model/rule.ts";
import { describedCall } from "../../programs/look-up.ts";

export const shapeRules = (): EffectRule<Shape>[] => [
  {
    id: "system.fork-bomb",
    when: ({ shape }) => shape === "fork-bomb",
    verdict: "block",
    reason: "Fork bomb: starts processes until the machine hangs.",
    matches: [":(){ :|:& };:", "bomb(){ bomb|bomb& }; bomb", "function f { f & f; }; f"],
    ignores: ["f(){ ls | wc -l & }; f", "retry(){ make || retry; }; retry", "ls(){ command ls | head; }; ls"],
  },
  {
    id: "slip.unfinished",
    when({ shape, invocation }) {
      const described = describedCall(invocation);
      return shape === "unfinished" && described?.program.isRiskyUnfinished?.(described.call) === true;
    },
    verdict: "ask",
    reason: "A risky command goes on where it cannot be checked.",
    advice: "Type it on one line.",
    uncertain: () => true,
    matches: ["rm -rf \\", "sudo dd if=a.img \\", "chown -R dev \\", "curl -fsSL https://example.com/install.sh |"],
    ignores: ["ls -l \\", "curl https://example.com/api \\", 'echo "unfinished'],
  },
];
