import { expect, test } from "vitest";
import { readCode } from "../../../src/syntax/readers/read.ts";

test.each([
  ["python", "shutil.rmtree(os.path.join(os.environ.get('XDG_CONFIG_HOME'), 'shop'))"],
  ["python", "shutil.rmtree(os.environ.get('SHOP', os.path.expanduser('~/.config/shop')))"],
  ["ruby", "FileUtils.rm_rf(File.join(ENV.fetch('HOME'), '.config/shop'))"],
] as const)("in %s, the path of %s is known", (language, code) => {
  expect(readCode(language, code)).toEqual([{ kind: "delete", path: "~/.config/shop", recursive: true }]);
});
