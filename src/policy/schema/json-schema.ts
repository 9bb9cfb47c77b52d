import * as z from "zod/mini";
import { policySchema } from "./settings.ts";

/** For editors. Draft 7 is the newest that their TOML extensions all read. */
export const jsonSchema = (): object => ({
  title: "secondlook policy",
  ...z.toJSONSchema(policySchema(), { target: "draft-7", io: "input" }),
});
