// The store lies in the state folder, and docs/undo.md describes its format.

import type { Places } from "../../../base/os/places.ts";
import { statePath } from "../../state/files.ts";

export const storeOf = (places: Places): string | undefined => statePath(places, "copies");

export const recordsFolder = (store: string): string => `${store}/records`;

/** A file for each line that has not been seen to end. */
export const openFolder = (store: string): string => `${store}/open`;

/** An empty file whose modification time is when something next expires. */
export const sweepStamp = (store: string): string => `${store}/next-sweep`;

/** A file whose length stands for the most that the store may be holding. */
export const tallyFile = (store: string): string => `${store}/tally`;

/** Holds the newest copy's place in the order. */
export const newestFile = (store: string): string => `${store}/newest`;

/** A vault holds the files of one filesystem. The store is one, and a repository's git folder may hold another. */
export const vaultIn = (gitFolder: string): string => `${gitFolder}/secondlook/copies`;

/** What one vault holds of one copy: a listing, and each file's content under its hash. */
export const partFolder = (vault: string, id: string): string => `${vault}/parts/${id}`;

/** A hard link to each content in the vault's parts, through which later copies share it. */
export const contentsFolder = (vault: string): string => `${vault}/contents`;

/** A folder for each project that has a checkpoint. The store has a link to each one in another vault. */
export const mirrorsFolder = (vault: string): string => `${vault}/mirrors`;
