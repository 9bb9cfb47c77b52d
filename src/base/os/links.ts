import { lstatSync, readlinkSync } from "node:fs";
import { rethrowFault } from "../attempt.ts";
import { remembered } from "../memory.ts";

const MOST_LINKS = 40;
/** The most files that one glob may match. A line with more cannot be checked in full. */
export const MOST_MATCHES = 50_000;

export const isSink = (path: string): boolean =>
  /^\/dev\/(null|zero|u?random|tty|std(in|out|err)|fd\/[012])$/.test(path);

type PathKind = { readonly link: string } | "folder" | "other";

function lookAt(path: string): PathKind {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) return { link: readlinkSync(path) };
    return stats?.isDirectory() ? "folder" : "other";
  } catch (error) {
    rethrowFault(error);
    return "other";
  }
}

function follow(path: string, entryAt: typeof lookAt): string {
  const pending = path.split("/").reverse();
  let reached: string[] = [];
  // How many of the names reached are real folders. Below anything else there is nothing to look at.
  let folders = 0;
  let links = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === "..") reached.pop();
    folders = Math.min(folders, reached.length);
    if (name === "" || name === "." || name === "..") continue;
    const entry = folders === reached.length ? entryAt(["", ...reached, name].join("/")) : "other";
    if (typeof entry === "object" && links++ < MOST_LINKS) {
      if (entry.link.startsWith("/")) reached = [];
      pending.push(...entry.link.split("/").reverse());
    } else {
      reached.push(name);
      if (entry === "folder") folders++;
    }
  }
  return `/${reached.join("/")}`;
}

/** Where the kernel would end up. Unlike `realpath`, it follows a link whose target does not exist yet. */
export const followLinks = (path: string): string => follow(path, lookAt);

/** The same for the many paths of one line, with one look at each folder. */
export function linkFollower(): typeof followLinks {
  const lookOnce = remembered(lookAt);
  return (path) => follow(path, lookOnce);
}
