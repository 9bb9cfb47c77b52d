export { type CallOptions, callHandler, type Outcome, type TypedLine } from "./call.ts";
export { type CheckResult, type Conformance, checkConformance } from "./conform.ts";
export { askHandler, type RawReply } from "./exchange.ts";
export { defineHandler, type Handler, type HandlerOptions } from "./handler.ts";
export { safeMessage, safeReply, safeSuggestion } from "./sanitise.ts";
export { type Reply, type Request, replySchema, requestSchema, type Verdict, verdictSchema } from "./schemas.ts";
export { type FailMode, readSettings, type Settings, type TranscriptMode } from "./settings.ts";
