import { dirname } from "node:path";
import type { Places } from "../base/os/places.ts";
import { type HandlerName, handlerPath, isSystemPackage } from "./executables.ts";

/** Whom an install is for. */
export interface Target {
  readonly places: Places;
  /** Every user of the machine, rather than this one. */
  readonly system: boolean;
}

export function userFolder(places: Places, name: "configHome" | "dataHome"): string {
  const folder = places[name];
  if (!folder) throw new Error("HOME is not set, so there is no user folder. Set it, or use --system.");
  return folder;
}

export const dataFolder = ({ places, system }: Target): string =>
  `${system ? `${places.systemRoot}/usr/local/share` : userFolder(places, "dataHome")}/secondlook`;

/** Where the handler stays, whatever becomes of the checkout, npm's cache or this version of Node. */
export function installedPath(name: HandlerName, target: Target): string {
  if (isSystemPackage) return handlerPath(name);
  const folder = target.system ? `${target.places.systemRoot}/usr/local/bin` : `${dataFolder(target)}/bin`;
  return `${folder}/secondlook-${name}`;
}

/** The handler at `path`, with the arguments that make it read the settings of these places. */
export function handlerCommand(path: string, { systemRoot }: Places): string[] {
  return [path, ...(systemRoot ? ["--system-root", systemRoot] : [])];
}

/** The folders above a path, nearest first. */
export function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}
