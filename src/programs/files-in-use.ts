import { isNamedIn } from "../base/glob.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Word } from "../syntax/shell/word.ts";
import { filesRead } from "./look-up.ts";

/** Their arguments may look like file names without being read from this folder. */
const TAKE_NAMES = [
  ["echo", "printf", "ls", "find", "curl", "wget", "ssh", "git", "gh", "svn", "hg", "openssl", "docker", "podman"],
  ["kubectl", "adb", "dig", "whois", "host", "ping", "nslookup", "nmap", "man", "make", "unzip", "tar", "zip", "hdfs"],
  ["aws", "sudo", "grep", "rg", "tee"],
];

/** The files that a command reads. Where its description names none, they are guessed from their endings. */
export function filesInUse(invocation: Invocation): readonly Word[] {
  const { program, args } = invocation;
  const read = filesRead(invocation);
  if (read.length > 0 || isNamedIn(TAKE_NAMES, program)) return read;
  const isOutputOrPattern = (at: number) => /^-+(?:o|excl|ignore|name)/.test(args[at - 1]?.text ?? "");
  return args.filter(({ text }, at) => /\.[a-z]\w*$/i.test(text) && !isOutputOrPattern(at));
}
