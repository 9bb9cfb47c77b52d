import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { nameFromBytes, namesIn, onDisk } from "../../../src/base/os/file-names.ts";
import { sandbox } from "../../support/sandbox.ts";

test("any bytes come back from a name, through JSON too", () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.string({ unit: "binary" }).map((text) => Buffer.from(text)),
  );
  const comesBack = (pieces: Uint8Array[]) => {
    const bytes = Buffer.concat(pieces);
    return Buffer.from(onDisk(JSON.parse(JSON.stringify(nameFromBytes(bytes))))).equals(bytes);
  };
  fc.assert(fc.property(fc.array(piece), comesBack), { seed: 1, numRuns: 500 });
});

test("valid text beside a stray byte stays itself", () => {
  const { project } = sandbox();
  writeFileSync(Buffer.concat([Buffer.from(`${project}/café-💀`), Buffer.of(0xe9)]), "");
  expect(namesIn(project)).toEqual(["café-💀\uDCE9"]);
});
