// Without a bundler there is no `require`, and the walk cannot wait for an import. So all is loaded ahead.
// package.json's "imports" chooses between this file and index.ts.
import type { Home } from "../model/program.ts";
import { HOMES as LISTED } from "./index.ts";

export const HOMES: readonly Home[] = await Promise.all(
  LISTED.map(async ([file, , names]): Promise<Home> => {
    const module = await import(file);
    return [file, () => module, names];
  }),
);
