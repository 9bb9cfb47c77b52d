import { expect, test } from "vitest";
import { guarded } from "../support/guard.ts";

const user = 'deny = ["rm -rf", "git push --force", "git commit --no-verify", "kubectl apply --context=prod"]';

test.each([
  ["rm -Rf out", true],
  ["rm --recursive --force out", true],
  ["git push -uf origin topic", true],
  ["git commit -nm Save", true],
  ["kubectl --context prod apply -f a.yaml", true],
  ["kubectl apply --context=prod -f a.yaml", true],
  ["rm -r out", false],
  ["git push --force-with-lease", false],
  ['git commit -m"fine one"', false],
  ["git -C commit log -n 1", false],
  ["kubectl apply --context dev -f prod", false],
])("an entry's options are found in every known spelling: %s", async (line, isDenied) => {
  expect((await guarded({ user }).outcome(line)) === "block mode.deny").toBe(isDenied);
});

test.each([
  ["docker run --privileged", "docker run -t --privileged debian"],
  ["docker run -i", "docker run -ti debian"],
  ["docker --privileged", "docker run -dt --privileged debian"],
  ["kubectl logs --previous", "kubectl logs -f --previous web"],
  ["git log --all", "git log -C --all"],
])("an option that takes a value elsewhere hides no other: %s", async (entry, line) => {
  expect(await guarded({ user: `deny = ["${entry}"]` }).outcome(line)).toBe("block mode.deny");
});
