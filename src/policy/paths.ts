import { readlinkSync } from "node:fs";

const MOST_LINKS = 40;

export const expandHome = (path: string, home: string | undefined): string =>
  home === undefined ? path : path.replace(/^~(?=\/|$)/, () => home);

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** Where the kernel would end up. Unlike `realpath`, it follows a link whose target does not exist yet. */
export function followLinks(path: string): string {
  const pending = path.split("/").reverse();
  let reached = "";
  let links = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === "" || name === ".") continue;
    const next = name === ".." ? reached.slice(0, Math.max(0, reached.lastIndexOf("/"))) : `${reached}/${name}`;
    const target = links < MOST_LINKS ? linkTarget(next) : undefined;
    if (target === undefined) reached = next;
    else {
      links += 1;
      if (target.startsWith("/")) reached = "";
      pending.push(...target.split("/").reverse());
    }
  }
  return reached || "/";
}

export const isSink = (path: string): boolean =>
  /^\/dev\/(null|zero|u?random|tty|std(in|out|err)|fd\/[012])$/.test(path);
