import { attempt } from "../../base/attempt.ts";
import { listFolder, readText } from "../../base/os/files.ts";
import { followLinks } from "../../base/os/links.ts";
import type { Places } from "../../base/os/places.ts";
import type { Flaw } from "../report.ts";

// What the terminal's own profile lets it start.
const VENDOR_PATHS = ["/{,usr/,usr/local/}{,s}bin/*", "/usr/share/secure-terminal/hooks/*"];
// A path and an unconfined exec mode, in either order.
const EXEC_RULE = /^(?:(?:audit|allow|owner|file)\s+)*(?:("[^"]+"|\S+)\s+\w*[uU]x\w*|\w*[uU]x\w*\s+("[^"]+"|\S+))\s*,/;

const localProfile = ({ systemRoot }: Places) => `${systemRoot}/etc/apparmor.d/local/secure-terminal`;

function isConfined({ systemRoot }: Places): boolean {
  if (readText(`${systemRoot}/sys/module/apparmor/parameters/enabled`)?.trim() === "N") return false;
  const folder = `${systemRoot}/etc/apparmor.d`;
  const relaxed = [...listFolder(`${folder}/disable`), ...listFolder(`${folder}/force-complain`)];
  return listFolder(folder)
    .filter((name) => name.endsWith("secure-terminal") && !relaxed.includes(name))
    .some((name) => !/^[^#\n]*flags *= *\([^)]*\b(complain|unconfined)\b/m.test(readText(`${folder}/${name}`) ?? ""));
}

const GLOB_PARTS: Record<string, string> = {
  "@{HOME}": "(?:/home/[^/]+|/root)",
  "**": ".*",
  "*": "[^/]*",
  "?": "[^/]",
  "{": "(?:",
  ",": "|",
  "}": ")",
};

// AppArmor's globs are not a shell's: `**` crosses folders even inside a name, and dot files are not special.
function matches(glob: string, path: string): boolean {
  const source = glob.replace(/@\{HOME\}|\*\*|[*?{,}.+^$()|]/g, (part) => GLOB_PARTS[part] ?? `\\${part}`);
  return attempt(() => new RegExp(`^(?:${source})$`).test(path)) ?? false;
}

function localPaths(places: Places): string[] {
  return (readText(localProfile(places)) ?? "").split("\n").flatMap((line) => {
    const rule = EXEC_RULE.exec(line.trim());
    return (rule?.[1] ?? rule?.[2])?.replaceAll('"', "") ?? [];
  });
}

/** Why AppArmor would stop the terminal from starting `program`, if it would. A call from a shell does not show it. */
export function apparmorObstacle(program: string, places: Places): Flaw | undefined {
  if (!isConfined(places)) return undefined;
  const real = followLinks(program);
  const path = real.startsWith(`${places.systemRoot}/`) ? real.slice(places.systemRoot.length) : real;
  if ([...VENDOR_PATHS, ...localPaths(places)].some((glob) => matches(glob, path))) return undefined;
  return {
    text: `The terminal's AppArmor profile does not let it start ${path}.`,
    fix: [
      `install for all users with \`sudo secondlook install --system\`, or add this line to ${localProfile(places)}`,
      "and run `sudo systemctl reload apparmor`:",
      `  ${/\s/.test(path) ? `"${path}"` : path} Ux,`,
    ].join("\n"),
  };
}
