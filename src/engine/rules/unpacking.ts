import { type EffectRule, effectRule } from "../../model/rule.ts";

export const unpackingRules = (): EffectRule[] => [
  effectRule({
    id: "write.unpack-over-system",
    on: "unpack",
    when: ({ target }) => target.path === "/" || target.path === "/etc",
    verdict: "ask",
    reason: "Replaces system files with an archive's or a folder's.",
    advice: "List its content first.",
    matches: ["tar xf rootfs.tar -C /", "unzip -o patch.zip -d /etc", "rsync -a rootfs/ /", "cp -a rootfs/. /"],
    ignores: ["tar -xzf go.tgz -C /usr/local", "tar czf etc.tgz -C / etc", "rsync -an rootfs/ /", "cp -r app /"],
  }),
];
