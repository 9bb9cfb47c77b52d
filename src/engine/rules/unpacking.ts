import type { Unpack } from "../../model/effect.ts";
import type { EffectRule } from "../../model/rule.ts";

export const unpackingRules = (): EffectRule<Unpack>[] => [
  {
    id: "write.unpack-over-system",
    when: ({ target }) => target.path === "/" || target.path === "/etc",
    verdict: "ask",
    reason: "Replaces system files with an archive's or a folder's.",
    advice: "List its content first.",
    matches: ["tar xf rootfs.tar -C /", "unzip -o patch.zip -d /etc", "rsync -a rootfs/ /", "cp -a rootfs/. /"],
    ignores: ["tar -xzf go.tgz -C /usr/local", "tar czf etc.tgz -C / etc", "rsync -an rootfs/ /", "cp -r app /"],
  },
];
