import { basename } from "../../base/paths.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { append, literal, type Word } from "../../syntax/shell/word.ts";
import { hasArgumentLike, hasOnly } from "../operands.ts";
import { httpRules } from "./request-rules.ts";
import { isLoopback, sendAttached, sendFile, sendStdin, sendSubstituted } from "./sending.ts";

const CURL_OPTIONS = `o|output= O|remote-name output-dir= X|request= H|header= d|data= data-binary= data-raw=
  data-ascii= data-urlencode= json= F|form= form-string= T|upload-file= u|user= A|user-agent= e|referer= b|cookie=
  c|cookie-jar= K|config= m|max-time= connect-timeout= retry= proto= x|proxy= w|write-out= D|dump-header= E|cert= key=
  cacert= C|continue-at= r|range= url= resolve= unix-socket= I|head G|get -fgiJklLNsSv location fail compressed`;

const WGET_OPTIONS = `O|output-document= P|directory-prefix= o|output-file= a|append-output= i|input-file=
  U|user-agent= header= post-data= post-file= body-data= body-file= method= t|tries= T|timeout= e|execute= user= password= -bcEkmNprSvx`;

const isStdout = ({ text }: Word) => text === "-" || text === "/dev/stdout";

function savedAs(urls: readonly Word[], folder: Word | undefined): Word[] {
  const names = urls.map((url) => basename(url.text.replace(/[?#].*/s, "")));
  return names.map((name) => (folder ? append(folder, `/${name}`) : literal(name)));
}

const staysLocal = ({ operands }: Call) => operands.length > 0 && operands.every(isLoopback);

const outputsOf = ({ flags }: Call) => flags.values("output").filter((file) => !isStdout(file));

/** It may go on with `| sh`. */
const printsInstaller = (call: Call) =>
  hasArgumentLike(call, /\.(?:ba)?sh$|\/install$|\/\/(?:get|sh|install)\./) &&
  !hasArgumentLike(call, /^-\w*o$|^--output/);

export default [
  program({
    names: ["curl", "curlie"],
    options: CURL_OPTIONS,
    isRiskyUnfinished: printsInstaller,
    effects(call, does) {
      if (staysLocal(call)) return;
      const { flags, operands } = call;
      const bodies = flags.values("data", "data-binary", "data-ascii", "data-urlencode", "json", "form");
      sendAttached(bodies, does);
      sendSubstituted([...bodies, ...flags.values("data-raw"), ...operands], does);
      for (const file of flags.values("upload-file")) sendFile(file, does);
    },
    downloads: (call) => [
      ...outputsOf(call),
      ...(call.flags.has("remote-name") ? savedAs(call.operands, call.flags.value("output-dir")) : []),
    ],
    rules: httpRules,
    isComplete: hasOnly(
      "o O output-dir s S f L k i I v G X H d u A m json retry data-raw data-binary connect-timeout silent show-error fail location compressed",
    ),
  }),
  program({
    names: ["wget", "wget2"],
    options: WGET_OPTIONS,
    isRiskyUnfinished: printsInstaller,
    effects(call, does) {
      if (staysLocal(call)) return;
      for (const file of call.flags.values("post-file", "body-file")) sendFile(file, does);
      sendSubstituted([...call.flags.values("post-data", "body-data"), ...call.operands], does);
    },
    downloads({ flags, operands }) {
      const file = flags.value("output-document");
      if (!file) return savedAs(operands, flags.value("directory-prefix"));
      return isStdout(file) ? [] : [file];
    },
    rules: httpRules,
    isComplete: hasOnly("O q quiet T t header"),
  }),
  program({
    names: ["http", "https", "xh", "xhs"],
    options: "a|auth= A|auth-type= o|output= p|print= session= verify= timeout= cert= raw=",
    effects({ invocation: { args } }, does) {
      if (args.some(isLoopback)) return;
      sendStdin(does);
      sendAttached(args, does);
    },
    downloads: outputsOf,
    rules: httpRules,
  }),
  program({
    names: ["aria2c"],
    options: "o|out= d|dir=",
    downloads: ({ flags, operands }) => savedAs(flags.has("out") ? flags.values("out") : operands, flags.value("dir")),
  }),
  program({ names: ["fetch"], options: "o|output=", downloads: outputsOf }),
  program({
    names: ["awscurl", "twurl"],
    options: "X|request= H|header= d|data= service= region=",
    downloads: () => [],
    rules: httpRules,
  }),
  program({ names: ["httpx"], options: "m|method= j|json= d|data=", rules: httpRules }),
  program({ names: ["lwp-request", "GET"], options: "m|method= H= C=", downloads: () => [], rules: httpRules }),
  program({ names: ["lynx", "w3m"], downloads: () => [] }),
  program({
    names: ["iwr", "irm", "Invoke-WebRequest", "Invoke-RestMethod"],
    options: "Method|method= Uri|uri= Headers|headers= Body|body=",
    style: { singleDash: true },
    downloads: () => [],
    rules: httpRules,
  }),
];
