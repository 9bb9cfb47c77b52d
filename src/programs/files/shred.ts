import type { Collector } from "../../model/collector.ts";
import { program } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import type { Call } from "../../syntax/command.ts";
import { GNU } from "../../syntax/options.ts";

const shredRules = () => [
  rule({
    id: "delete.shred",
    overwritesDevice: () => true,
    when: ({ operands }) => operands.some(({ text }) => !/^\/tmp\/\w[\w.-]*$/.test(text)),
    verdict: "ask",
    reason: "Destroys the content beyond any recovery.",
    matches: ["shred notes.txt", "shred -uz -n 3 /dev/sdb", "srm -r old"],
    ignores: ["shred --version", "shred -u /tmp/test-key"],
  }),
];

function shred({ flags, operands }: Call, does: Collector): void {
  for (const word of operands) {
    if (does.target(word).zone === "disk") does.write(word, "replace");
    else does.delete(word, flags.has("recursive"), { isShredded: true });
  }
}

export default [
  program({
    names: ["shred"],
    options: "n|iterations= s|size= random-source= u remove=? -fvxz",
    style: GNU,
    isRiskyUnfinished: () => true,
    effects: shred,
    rules: shredRules,
  }),
  program({ names: ["srm"], options: "r|R|recursive", effects: shred, rules: shredRules }),
  program({ names: ["wipe"], options: "r|recursive Q= S= R= M= l= o= T= P= b=", effects: shred, rules: shredRules }),
  program({
    names: ["scrub"],
    options: "p|pattern= b|blocksize= s|device-size= D|dirent=",
    effects: shred,
    rules: shredRules,
  }),
];
