import { writeFileSync } from "node:fs";
import { ruleReference } from "../src/cli/rule-reference.ts";

writeFileSync(new URL("../docs/rule-reference.md", import.meta.url), ruleReference());
