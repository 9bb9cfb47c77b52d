import type { Effect } from "../../model/effect.ts";
import type { EffectRule } from "../../model/rule.ts";
import { codeRules } from "./code.ts";
import { dataRules } from "./data.ts";
import { deletionRules } from "./deletion.ts";
import { moveRules } from "./moves.ts";
import { permissionRules } from "./permissions.ts";
import { secretRules } from "./secrets.ts";
import { shapeRules } from "./shapes.ts";
import { unpackingRules } from "./unpacking.ts";
import { writeRules } from "./writes.ts";

type RulesByKind = { readonly [Each in Effect as Each["kind"]]?: () => readonly EffectRule<Each>[] };

/** Functions, since every start of a handler pays for what is built. */
export const EFFECT_RULES: RulesByKind = {
  delete: deletionRules,
  write: writeRules,
  unpack: unpackingRules,
  move: moveRules,
  permissions: permissionRules,
  data: dataRules,
  run: codeRules,
  send: secretRules,
  shape: shapeRules,
};
