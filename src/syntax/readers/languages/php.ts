import type { LanguageSpec, Library } from "../script/language.ts";
import * as means from "../script/meanings.ts";
import { heredoc, shellStyleQuote } from "../script/syntax.ts";
import { UNKNOWN } from "../script/value.ts";

const INTERPOLATION = { variables: true };

const library: Library = () => ({
  "system exec shell_exec passthru popen": means.shell,
  proc_open: (call, program) => means.shellOrProgram({ ...call, args: call.args.slice(0, 1) }, program),
  pcntl_exec: ({ args }, program) => means.runProgram(args.slice(0, 2), program),
  unlink: means.deleteFile,
  "File.deleteDirectory File.cleanDirectory": means.deleteTree,
  fopen: means.open,
  file_put_contents: ({ args: [file = UNKNOWN, , flags] }, program) => means.openFile(file, flags ? "a" : "w", program),
  file_get_contents: (call, program) =>
    (/^(?:https?|ftp):/.test(call.args[0]?.text ?? "") ? means.download : means.readFile)(call, program),
  chdir: means.changeFolder,
  getenv: means.getenv,
  getcwd: means.currentFolder,
  sys_get_temp_dir: means.tempFolder,
  "realpath escapeshellarg": means.firstArgument,
  curl_exec: means.download,
  "base64_decode hex2bin gzinflate gzuncompress str_rot13": means.decode,
});

export const PHP: LanguageSpec = {
  comment: /(?:#|\/\/).*|<\?php|\/\*[\s\S]*?(?:\*\/|$)/y,
  name: /\$?[a-z_\u0080-\uffff][\w\u0080-\uffff]*/iy,
  quote: (scanner) => heredoc(scanner, INTERPOLATION) ?? shellStyleQuote(scanner, INTERPOLATION),
  member: ["->", "::"],
  keyMarkers: ["=>", ":"],
  concatenation: ".",
  library,
};
