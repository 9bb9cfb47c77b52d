// Writes the index from a program's name to the file that describes it.
import { writeFileSync } from "node:fs";
import { INDEX_FILE, programIndex } from "./program-index-text.ts";

writeFileSync(INDEX_FILE, await programIndex());
