import { writeFileSync } from "node:fs";
import { ruleReference } from "./rule-reference-text.ts";

writeFileSync(new URL("../docs/rule-reference.md", import.meta.url), ruleReference());
