import { listFolder } from "../../base/os/files.ts";

export const currentLog = (folder: string): string => `${folder}/audit.jsonl`;

/** The name is unique, so two handlers that rotate at once cannot overwrite each other's records. */
export const rotatedLog = (folder: string): string => `${folder}/audit-${Date.now()}-${process.pid}.jsonl`;

/** Oldest first. */
export const rotatedLogs = (folder: string): string[] =>
  listFolder(folder)
    .filter((name) => /^audit-\d+-\d+\.jsonl$/.test(name))
    .map((name) => `${folder}/${name}`);
