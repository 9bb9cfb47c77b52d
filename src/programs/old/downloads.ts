import { parseOptions } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { append, basename, literal, type Word } from "../../syntax/shell/word.ts";

export const CURL_OPTIONS = `o|output= O|remote-name output-dir= X|request= H|header= d|data= data-binary= data-raw=
  data-ascii= data-urlencode= json= F|form= form-string= T|upload-file= u|user= A|user-agent= e|referer= b|cookie=
  c|cookie-jar= K|config= m|max-time= connect-timeout= retry= proto= x|proxy= w|write-out= D|dump-header= E|cert= key=
  cacert= C|continue-at= r|range= url= resolve= unix-socket= I|head G|get`;

export const WGET_OPTIONS = `O|output-document= P|directory-prefix= o|output-file= a|append-output= i|input-file=
  U|user-agent= header= post-data= post-file= body-data= body-file= method= t|tries= T|timeout= e|execute= user= password=`;

const PRINTS_DOWNLOAD =
  /^(?:https?|xhs?|curlie|fetch|aria2c|lwp-request|GET|lynx|w3m|nc|ncat|netcat|socat|telnet|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)$/;

/** `gh api`, or an object in a bucket. */
function printsRemoteFile(program: string, args: readonly Word[]): boolean {
  if (!/^(?:gh|glab|gsutil|gcloud|rclone|aws)$/.test(program)) return false;
  const words = args.map(({ text }) => text).join(" ");
  return /^(?:api|(?:storage )?cat) |\bcp (?:s3|gs):\/\/\S+ -(?: |$)/.test(words);
}

const isStdout = ({ text }: Word) => /^(?:-|\/dev\/stdout)$/.test(text);

function savedAs(urls: readonly Word[], folder: Word | undefined): Word[] {
  const names = urls.map((url) => basename(url.text.replace(/[?#].*/s, "")));
  return names.map((name) => (folder ? append(folder, `/${name}`) : literal(name)));
}

/** For a program that fetches from the network, the files it saves: none when it prints what it gets. */
export function downloadedFiles({ program, args }: Invocation): readonly Word[] | undefined {
  if (program === "curl") {
    const { flags, operands } = parseOptions(args, CURL_OPTIONS);
    const named = flags.values("output").filter((file) => !isStdout(file));
    return flags.has("remote-name") ? [...named, ...savedAs(operands, flags.value("output-dir"))] : named;
  }
  if (program === "wget" || program === "wget2") {
    const { flags, operands } = parseOptions(args, WGET_OPTIONS);
    const file = flags.value("output-document");
    if (!file) return savedAs(operands, flags.value("directory-prefix"));
    return isStdout(file) ? [] : [file];
  }
  if (!PRINTS_DOWNLOAD.test(program)) return printsRemoteFile(program, args) ? [] : undefined;
  const { flags, operands } = parseOptions(args, "o|output|out=");
  const named = flags.values("output").filter((file) => file.text !== "-");
  return named.length === 0 && program === "aria2c" ? savedAs(operands, undefined) : named;
}
