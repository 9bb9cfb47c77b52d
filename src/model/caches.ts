import { holdsPlace, isNamedIn, isUnder } from "../base/glob.ts";
import { startsWithHole } from "../base/markers.ts";
import { namesOf, normalise } from "../base/paths.ts";
import type { PlacedPath } from "./effect.ts";
import { isVital, nameOf } from "./known-paths.ts";
import { isCoreSystem } from "./zones.ts";

// Caches, dependencies, rotated logs and trash: what is no loss wherever it lies. In the patterns, `*` is any text.

/** Folders that a tool fills, and fills again, wherever they lie. */
const CACHE_FOLDERS = [
  ["node_modules", "bower_components", "jspm_packages", ".pnpm-store", ".npm", "_cacache", ".cache", ".parcel-cache"],
  [".next", ".nuxt", ".svelte-kit", ".turbo", ".vite", ".angular", ".astro", ".docusaurus", ".nyc_output", ".swc"],
  ["__pycache__", "__pypackages__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".tox", ".nox"],
  [".venv", "venv", ".eggs", "*.egg-info", "htmlcov", ".ipynb_checkpoints", ".pytype", ".pyre"],
  [".terraform", ".terragrunt-cache", "cdk.out", ".aws-sam", ".sass-cache", ".jekyll-cache", ".ccache", ".sccache"],
  ["CMakeFiles", "cmake-build-*", "autom4te.cache", ".deps", ".libs", ".zig-cache", "zig-cache"],
  ["DerivedData", ".dart_tool", ".cxx"],
  [".stack-work", "dist-newstyle", "elm-stuff", ".elixir_ls", ".bloop", ".metals", ".phpunit.cache", "__MACOSX"],
  [".Trash", ".Trash-*", ".Trashes", "$RECYCLE.BIN"],
];

const CACHE_FILES = [
  ["*.pyc", "*.pyo", "*.py[co]", "*.py[oc]", "*.py[cod]", "*.o", "*.class", "*.elc", "*.gcda", "*.gcno"],
  ["*.tsbuildinfo", ".eslintcache", ".stylelintcache", ".coverage", ".coverage.*", "CMakeCache.txt", ".zcompdump*"],
  [".DS_Store", "._*", "Thumbs.db", "npm-debug.log*", "yarn-error.log", ".phpunit.result.cache", "index.lock"],
];

/** Caches that are told by the folder above them. */
const CACHE_PLACES = [
  [".yarn/cache", ".yarn/unplugged", ".nx/cache", "tmp/cache", "var/cache", "vendor/bundle", "ios/Pods"],
  ["storage/framework/cache", "storage/framework/views", "bootstrap/cache", "target/debug", "target/release"],
];

const IN_HOME = [
  [".*/cache", ".*/caches", ".*/*/cache", ".config/**/*Cache", ".config/**/Cached*", ".config/**/CacheStorage"],
  [".var/app/*/cache", ".thumbnails", ".local/share/Trash", ".local/share/pnpm/store", ".local/share/virtualenvs"],
  [".node-gyp", ".electron", ".electron-gyp", ".pub-cache", ".cocoapods/repos", ".nuget/packages", ".hex/packages"],
  [".m2/repository", ".m2/wrapper", ".gradle/daemon", ".gradle/wrapper", ".gradle/.tmp", ".sbt/boot", ".konan"],
  [".cargo/registry", ".cargo/git", ".rustup/downloads", ".rustup/tmp", "go/pkg", ".cabal/packages", ".cpanm"],
  [".conda/pkgs", "*conda*/pkgs", "*forge*/pkgs", "*mamba/pkgs", ".android/build-cache", ".nv/ComputeCache"],
  [".virtualenvs", ".deno/deps", ".stack/pantry", ".stack/snapshots", ".opam/download-cache", ".julia/compiled"],
  [".kube/http-cache", ".terraform.d/plugin-cache", ".vagrant.d/tmp", ".sdkman/archives", ".sdkman/tmp"],
  [".asdf/downloads", "Library/Caches", "Library/Logs"],
  ["Library/pnpm/store", "Library/Containers/*/Data/Library/Caches"],
  ["Library/Developer/Xcode/* DeviceSupport", "Library/Developer/CoreSimulator/Caches"],
  ["Library/Application Support/**/*Cache", "Library/Application Support/**/Cached*"],
];

/** Values that the line does not show, but that are known to be a cache's folder. */
const CACHE_VALUES = [
  ["$XDG_CACHE_HOME", "${XDG_CACHE_HOME*", "$(brew --cache*", "$(* cache dir)", "$(* config get cache)"],
  ["$(go env GO*CACHE)", "$(pnpm store path)", "$(composer config *cache-dir*"],
];

const IN_SYSTEM = [
  ["/var/cache/*", "/var/lib/apt/lists", "/var/lib/pacman/sync", "/var/lib/snapd/cache"],
  ["/var/crash", "/var/lib/systemd/coredump", "/var/lib/apport/coredump", "/Library/Caches"],
];

/** These hold state, whatever their place says. */
const SYSTEM_STATE = ["/var/cache/debconf", "/var/cache/bind", "/var/cache/rsnapshot"];

const ROTATED_LOG = /[._]log[.-](?:[\d*[?].*|old|gz|xz|bz2|zst)$|\.log\.?\*\.(?:gz|xz|bz2|zst)$/;
const ROTATED_SYSTEM_LOG = /[.-](?:\d+|\?+|(?:\[[\d-]+\])+\*?|old|gz|xz|bz2|zst)$|@.*\.journal~?$/;

function liesIn(lists: string[][], path: string): boolean {
  // A line may name thousands of paths, and the first character rules out most places.
  const mayFit = (place: string) => place.startsWith("*") || place[0] === path[0];
  return lists.some((list) => list.some((place) => mayFit(place) && isUnder(place, path)));
}

/** Do the names in a path, or in the end of one, say that a tool makes it again? It may be a glob. */
export function hasCacheName(path: string): boolean {
  const names = namesOf(path);
  const last = names.at(-1) ?? "";
  if (names.includes("..")) return hasCacheName(names.slice(names.lastIndexOf("..") + 1).join("/"));
  return (
    names.some((name) => isNamedIn(CACHE_FOLDERS, name)) ||
    isNamedIn(CACHE_FILES, last) ||
    ROTATED_LOG.test(last) ||
    holdsPlace(CACHE_PLACES, path)
  );
}

/** Is it a cache, a dependency, a rotated log or trash, by its path alone? `inHome` is its part below a home folder. */
function isCache(path: string, inHome: string | undefined): boolean {
  if (inHome !== undefined) return hasCacheName(inHome) || liesIn(IN_HOME, inHome);
  if (path.startsWith("/var/log/")) return ROTATED_SYSTEM_LOG.test(path);
  if (isUnder("/var/cache", path)) return liesIn(IN_SYSTEM, path) && !liesIn([SYSTEM_STATE], path);
  // The system's own `node_modules` holds npm itself.
  return liesIn(IN_SYSTEM, path) || (hasCacheName(path) && !(isCoreSystem(path) && path.includes("/lib/node_modules")));
}

/** The same for a path on a line, or for all that a search finds under it. */
export function isCacheAt(target: PlacedPath): boolean {
  const { zone, inHome, search, word } = target;
  const start = startsWithHole(word.marked) && !word.text.includes("..") && word.holes[0]?.source;
  if (start && isNamedIn(CACHE_VALUES, start)) return true;
  const isCacheBelow = (rest: string) => {
    const inHomeBelow = zone === "home" ? rest : inHome && `${inHome}/${rest}`;
    return isCache(normalise(`${nameOf(target)}/${rest}`), inHomeBelow);
  };
  // A search of the whole system would reach the system's own dependencies.
  const isFound = (name: string) =>
    isCacheBelow(name) && !(name === "node_modules" && zone !== "home" && isVital(target));
  return isCacheBelow("") || search?.names?.every(isFound) === true;
}
