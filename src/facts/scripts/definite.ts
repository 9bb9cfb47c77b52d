import type { Finding } from "../../model/finding.ts";
import { gitCommands } from "../../programs/git/commands.ts";
import { readCall } from "../../syntax/command.ts";
import { siteOf } from "../git/site.ts";
import type { Inquiry } from "../inquiry.ts";
import { certainIn } from "./certain.ts";

/** Rules, and whole families, for the setting up and clearing away that scripts are written for. */
export const ROUTINE = `write move permissions slip network system docker http
  delete.system-file delete.matches delete.sync delete.remote-sync delete.shred storage.sync-delete
  kubernetes.delete terraform.unreviewed-apply`.split(/\s+/);

const isRoutine = ({ rule }: Finding) => ROUTINE.some((id) => rule === id || rule.startsWith(`${id}.`));

/** A site's bucket or branch holds only its latest build. */
const publishesSite = ({ rule, invocation }: Finding) =>
  /^(?:git\.push-force|aws\.s3-delete)$/.test(rule) &&
  invocation?.args.some(({ text }) => /^sync$|gh-pages$/.test(text));

/** A program's own folder: in the system, hidden in the home folder, or build output beside the project. */
function clearsOwnFolder({ rule, effect }: Finding): boolean {
  if (rule !== "delete.outside" || effect?.kind !== "delete") return false;
  const { zone, inHome = "", path = "" } = effect.target;
  const isHidden = /^(?:\.(?!ssh$|gnupg$|config$|local$)|Library\/.)/.test(inHome);
  return (
    zone === "system" ||
    isHidden ||
    /\/(?:node_modules|dist|build|out|target|coverage|tmp|\.cache)(?:\/|$)/.test(path.replace(/^\/tmp/, ""))
  );
}

/** A clean script's `git clean` is routine as long as it meets only ignored files. */
function cleansOnlyIgnored({ rule, invocation }: Finding, inquiry: Inquiry): boolean {
  const call = rule === "git.clean-force" && invocation && readCall(gitCommands().clean, invocation);
  if (!call) return false;
  const site = siteOf(call, inquiry);
  const listing = ["ls-files", "--others", "--exclude-standard", "--directory", "--no-empty-directory"];
  return call.flags.has("X") || site?.probe.git(site.cwd, listing) === "";
}

/** The line shows all that the finding rests on. */
function isSpelledOut({ uncertain, effect, invocation }: Finding): boolean {
  if (uncertain) return false;
  if (effect) return !("target" in effect) || effect.target.path !== undefined;
  return invocation?.args.every(({ kind }) => kind !== "unknown") ?? false;
}

/** Of what the rules find in a script, what is worth a prompt on every run. */
export function definiteOf(findings: readonly Finding[], inquiry: Inquiry): Finding[] {
  const candidates = findings.filter(
    (finding) =>
      isSpelledOut(finding) &&
      (finding.verdict === "block" || !(isRoutine(finding) || publishesSite(finding) || clearsOwnFolder(finding))),
  );
  if (candidates.length === 0) return [];
  const isCertain = certainIn(inquiry.analysis.line);
  const definite: Finding[] = [];
  for (const finding of candidates) {
    if (finding.invocation && isCertain(finding.invocation)) {
      if (!cleansOnlyIgnored(finding, inquiry)) definite.push(finding);
    } else if (finding.verdict === "block") {
      // Too grave to pass in silence, but a branch that may never run is no reason to refuse the script.
      definite.push({ ...finding, verdict: "ask" });
    }
  }
  return definite;
}
