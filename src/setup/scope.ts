import type { Places } from "../base/os/places.ts";

/** Whom an install is for. */
export interface InstallScope {
  readonly places: Places;
  /** Every user of the machine, rather than this one. */
  readonly system: boolean;
}

export function userFolder(places: Places, name: "home" | "configHome" | "dataHome"): string {
  const folder = places[name];
  if (!folder) throw new Error("HOME is not set, so there is no user folder. Set it, or use --system.");
  return folder;
}

export const dataFolder = ({ places, system }: InstallScope): string =>
  `${system ? `${places.systemRoot}/usr/local/share` : userFolder(places, "dataHome")}/secondlook`;
