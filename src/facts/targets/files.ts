import { rethrowFault } from "../../base/attempt.ts";
import { globMatches } from "../../base/glob.ts";
import { basename, parentOf } from "../../base/paths.ts";
import type { SettingsFormat } from "../../model/target.ts";
import type { Probe } from "../probe.ts";

const PARSERS: Record<SettingsFormat, (text: string) => Promise<unknown>> = {
  json: async (text) => JSON.parse(text),
  yaml: async (text) => (await import("js-yaml")).load(text, { json: true }),
  ini: async (text) => (await import("./key-value.ts")).parseIni(text),
  dotenv: async (text) => (await import("./key-value.ts")).parseDotenv(text),
};

/** A kubeconfig with a thousand clusters fits. */
const LARGEST_FILE = 8 * 1024 * 1024;
const MOST_LISTED = 5000;

/** The tools' files on this machine, each read and parsed once for a line. */
export class SettingsFiles {
  /** The first limit that left something unread. The target may then be any. */
  limit: string | undefined;
  private readonly probe: Probe;
  private readonly texts = new Map<string, string | undefined>();
  private readonly contents = new Map<string, Promise<unknown>>();

  constructor(probe: Probe) {
    this.probe = probe;
  }

  isOutOfTime(): boolean {
    const isOut = this.probe.isOutOfTime();
    if (isOut) this.limit ??= "one second";
    return isOut;
  }

  text(path: string): string | undefined {
    if (!this.texts.has(path) && !this.isOutOfTime()) {
      const bytes = this.probe.read(path, LARGEST_FILE);
      if (bytes?.length === LARGEST_FILE) this.limit ??= `8 MiB in ${path}`;
      else this.texts.set(path, bytes && new TextDecoder().decode(bytes));
    }
    return this.texts.get(path);
  }

  matching(pattern: string): string[] {
    const folder = parentOf(pattern);
    const names = this.probe.list(folder, MOST_LISTED).entries.map(({ name }) => name);
    if (names.length === MOST_LISTED) this.limit ??= `5,000 files in ${folder}`;
    return names
      .filter((name) => globMatches(basename(pattern), name))
      .map((name) => `${folder}/${name}`)
      .sort();
  }

  /** In a folder that exists: otherwise the command is not where we take it to be. */
  isAbsent(path: string): boolean {
    const { found, unknown } = this.probe.answer(() => this.probe.stat(parentOf(path)) && !this.probe.stat(path));
    return found === true && !unknown;
  }

  parsed(path: string, format: SettingsFormat): Promise<unknown> | undefined {
    const text = this.text(path);
    const parse = (source: string) => PARSERS[format](source).catch(rethrowFault);
    if (text && !this.contents.has(path)) this.contents.set(path, parse(text));
    return this.contents.get(path);
  }
}
