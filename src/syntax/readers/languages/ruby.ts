import type { LanguageSpec, Library } from "../script/language.ts";
import * as means from "../script/meanings.ts";
import { delimitedBy, heredoc, type Quote, shellStyleQuote } from "../script/syntax.ts";

const INTERPOLATION = { field: "#{" };
const PERCENT_LITERAL = /%([qQwWiIrx])([^\w\s])|%([({[])/y;
const PERCENT_KINDS: Record<string, Quote["kind"]> = { x: "command", w: "words", W: "words" };

const library: Library = () => ({
  "system exec spawn Kernel.system Kernel.exec Process.spawn IO.popen Open3.capture2 Open3.capture2e Open3.capture3 Open3.popen2 Open3.popen2e Open3.popen3":
    means.shellOrProgram,
  "instance_eval Kernel.eval": means.evaluate,
  ".rm_rf rm_rf .rm_r rm_r FileUtils.rmtree .remove_dir .remove_entry .remove_entry_secure": means.deleteTree,
  ".rmtree": ({ receiver }, program) => means.deletePaths([receiver], true, program),
  "FileUtils.rm FileUtils.rm_f FileUtils.remove File.delete File.unlink": means.deleteFiles,
  "File.open File.new": means.open,
  "File.write IO.write File.binwrite File.truncate": means.writeFile,
  "File.read IO.read File.readlines": means.readFile,
  "STDIN.read $stdin.read ARGF.read": means.readInput,
  "FileUtils.mv File.rename": means.likeCommand("mv"),
  "File.exist? File.file?": means.exists,
  "FileUtils.cp": means.likeCommand("cp"),
  "Dir.chdir": means.changeFolder,
  "File.join": means.join,
  "File.expand_path Pathname Pathname.new Dir.glob": means.firstArgument,
  "Dir.home": means.home,
  "Dir.pwd": means.currentFolder,
  "Dir.tmpdir": means.tempFolder,
  "Dir.mktmpdir": means.newTempPath,
  "ENV.fetch": means.getenv,
  "Net.HTTP.get URI.open URI.parse URI": means.download,
  open: (call, program) => (/^https?:/.test(call.args[0]?.text ?? "") ? means.download : means.open)(call, program),
  ".decode64 .strict_decode64 .urlsafe_decode64": means.decode,
});

export const RUBY: LanguageSpec = {
  comment: /#.*|(?<![^\n])=begin[\s\S]*?(?:\n=end|$)/y,
  name: /[$@]{0,2}[a-z_\u0080-\uffff][\w\u0080-\uffff]*(?:[?!](?!=))?|\$\S/iy,
  quote(scanner) {
    const percent = scanner.match(PERCENT_LITERAL);
    if (!percent) return heredoc(scanner, INTERPOLATION) ?? shellStyleQuote(scanner, INTERPOLATION);
    const [, type = "Q", open = percent[3] ?? ""] = percent;
    const kind = PERCENT_KINDS[type] ?? "string";
    return { kind, ...delimitedBy(open), ...(/[qwi]/.test(type) ? { raw: true } : INTERPOLATION) };
  },
  hasRegexLiterals: true,
  member: [".", "::", "&."],
  keyMarkers: [":", "=>"],
  concatenation: "+",
  hasBareCalls: true,
  forkBomb: /^(?:loop ?\{ ?fork ?\}|fork while (?:fork|true))\s*$/,
  library,
};
