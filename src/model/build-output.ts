import { isNamedIn } from "../base/glob.ts";

// Names that tell what a build makes from what a person does. In the patterns, `*` is any text.

/** Builds write to folders of these names, but so may a person. Only the disk can tell. */
const BUILD_FOLDERS = [
  ["build", "_build", ".build", "dist", "target", "coverage", "obj", "_site", ".output", ".gradle", ".expo", "Pods"],
  ["storybook-static", "playwright-report", "test-results", "zig-out", "bazel-*", ".serverless"],
];

/** Names that say as much only once git is told to ignore them. */
const IGNORED_BUILD_FOLDERS = [
  ["esm", "cjs", "gen", "generated", "vendor", "deps", "_deps", "Debug", "Release"],
  ["build?*", "dist-*", "*-build", "*_build", "*cache*"],
];

/** Even then, these may hold a person's results or scripts. */
const DOUBTFUL_FOLDERS = [["out", "bin", "lib", "public", "site", "tmp", ".tmp", "temp", "log", "logs"]];

/** The tools that read these fill the folders beside them with text files: reports, resources, others' manuals. */
export const BUILD_MANIFESTS = [
  ["pom.xml", "build.gradle", "build.gradle.kts", "build.sbt", "Cargo.toml", "CMakeLists.txt", "conf.py"],
  ["go.mod", "composer.json", "mix.exs", "Podfile", "Gemfile", "pyproject.toml", "setup.py"],
].flat();

const BUILT_FILES = [
  [
    "*.js",
    "*.?js",
    "*.map",
    "*.d.ts",
    "*.css",
    "*.html",
    "*.wasm",
    "*.whl",
    "*.tar.gz",
    "*.tgz",
    "*.jar",
    "*.war",
    "*.apk",
  ],
  ["*.so", "*.a", "*.d", "*.obj", "*.dll", "*.dylib", "*.exe", "*.pdb", "*.log", "*.pid", "*.tmp", "lcov.info"],
  ["cmake_install.cmake", "CTest*.cmake", "CPack*.cmake", "compile_commands.json", "*.ninja", ".ninja_*"],
];

/** What people write or collect, and builds seldom make. */
const DOCUMENTS = [
  ["*.md", "*.txt", "*.rst", "*.org", "*.tex", "*.pdf", "*.doc", "*.docx", "*.odt", "*.rtf", "*.pages", "*.ipynb"],
  ["*.xls", "*.xlsx", "*.ods", "*.numbers", "*.ppt", "*.pptx", "*.odp", "*.csv", "*.tsv", "*.parquet", "*.sql"],
  ["*.psd", "*.ai", "*.xcf", "*.kra", "*.sketch", "*.fig", "*.blend", "*.dwg", "*.heic", "*.dng", "*.cr2", "*.nef"],
  ["*.pt", "*.pth", "*.ckpt", "*.safetensors", "*.h5", "*keypair.json"],
];

const BUILT_DOCUMENTS = [
  ["readme*", "*license*", "*licence*", "notice*", "changelog*", "robots.txt", "cmake*", "*manifest*", "*.rst.txt"],
  ["sources.txt", "requires.txt", "top_level.txt", "entry_points.txt", "dependency_links.txt", "link.txt"],
];

const DATABASES = [
  ["*.db", "*.db3", "*.sqlite", "*.sqlite3", "*.duckdb", "*.rdb", "*.aof", "*.mdb", "*.accdb", "*.realm"],
];

export const isBuildName = (name: string, isIgnored = false): boolean =>
  isNamedIn(isIgnored ? [...BUILD_FOLDERS, ...IGNORED_BUILD_FOLDERS, ...DOUBTFUL_FOLDERS] : BUILD_FOLDERS, name);

/** For a folder that git ignores. */
export const isSureBuildName = (name: string): boolean => isNamedIn([...BUILD_FOLDERS, ...IGNORED_BUILD_FOLDERS], name);

/** Is it a file of a kind that builds make? One with no ending is taken for a program. */
export const isBuiltName = (name: string): boolean => !name.includes(".") || isNamedIn(BUILT_FILES, name);

export const isDatabaseName = (name: string): boolean => isNamedIn(DATABASES, name.toLowerCase());

/** Logs, and what else a program writes anew on each run. */
export const isLogName = (name: string): boolean => /\.(?:log|out|err|tmp|pid|lock)(?:\.\d+)?$/.test(name);

export const isDocumentName = (name: string): boolean =>
  isDatabaseName(name) || (isNamedIn(DOCUMENTS, name.toLowerCase()) && !isNamedIn(BUILT_DOCUMENTS, name.toLowerCase()));
