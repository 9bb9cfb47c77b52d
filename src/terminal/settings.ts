export type { FailMode, Settings as TerminalSettings } from "@secondlook/protocol/settings";
export { readSettings as readTerminalSettings } from "@secondlook/protocol/settings";
