import * as z from "zod/mini";
import { replySchema, requestSchema } from "./schemas.ts";

// Described as input, so that unknown fields are allowed and fields with a default are optional.
const toJsonSchema = (title: string, schema: z.core.$ZodType) => ({
  title,
  ...z.toJSONSchema(schema, { io: "input" }),
});

/** The content of the files in `schema/`, by name. */
export const jsonSchemas = () => ({
  request: toJsonSchema("secure-terminal command hook request, version 1", requestSchema),
  reply: toJsonSchema("secure-terminal command hook reply, version 1", replySchema),
});
