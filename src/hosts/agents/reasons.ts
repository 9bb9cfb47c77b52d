import type { Answer } from "../types.ts";

export const BLOCKED = "Blocked by secondlook: ";

const lines = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join("\n");

/** A host does not say which hook a note comes from. */
export const signed = (note: string | undefined): string | undefined => (note ? `secondlook: ${note}` : undefined);

/** For the person whom the host asks. */
export const question = ({ message, suggestion }: Answer): string =>
  lines(`secondlook: ${message}`, suggestion && `Safer: ${suggestion}`);

/** For the agent: the rule, the reason, and what to do instead. */
export const denial = ({ verdict, message, suggestion }: Answer): string =>
  lines(
    BLOCKED + message,
    suggestion && `Safer: ${suggestion}`,
    "Do not reach the same result by another spelling or tool.",
    verdict === "ask" ? "If it is really needed, ask the user to run it." : "Take a safer way, or tell the user.",
  );
