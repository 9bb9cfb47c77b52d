import { byProgram } from "../../base/names.ts";
import type { Reader } from "../../programs/old/reader.ts";
import { atMost } from "../../programs/old/reader.ts";
import type { Options } from "../../syntax/options.ts";
import { isReadOnlyAwk } from "./awk.ts";
import { isReadOnlySed } from "./sed.ts";
import { isHarmlessVariable } from "./variables.ts";

/** No argument makes these write. The wrappers among them leave that to what they start, which is checked too. */
const HARMLESS = `ls cat head tail grep egrep fgrep wc pwd whoami uname df du stat echo which printenv
  cd pushd popd dirs exit logout clear true false : test [ type basename dirname realpath readlink
  cut tr nl tac rev fold fmt paste join comm column expand unexpand seq expr sleep cmp od hexdump strings zcat
  cksum md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum jq id groups who w uptime free nproc arch tty
  ps pgrep pidof pstree lsblk lscpu lsusb lsmod locale cal whereis getconf command nice timeout`;

const FIND_ACTIONS = /^-(delete|fprint[0f]?|fls)$/;

/** In `-fstype -name -exec`, it takes find's whole grammar to tell whether `-exec` is a value or starts a command. */
const FIND_PUZZLE = /^-(?!no)(\w*(name|path|regex|printf|type|user|group|size|perm|time|min)|newer\w*) -(exec|ok)/;

/** A script is the first operand, unless options give it. */
const scriptCheck =
  (option: string, isReadOnly: (script: string) => boolean) =>
  ({ flags, operands }: Options) => {
    const scripts = flags.has(option) ? flags.values(option) : operands.slice(0, 1);
    const reads = scripts.every(({ kind, text }) => kind === "literal" && isReadOnly(text));
    return reads ? undefined : "SCRIPT";
  };

/** `env --uns ls rm x` runs `rm`, though it reads as if it ran `ls`. */
const abbreviatedOption = ({ flags }: Options) =>
  flags.all.find(
    ({ word, spelling, names }) => word.text.startsWith("--") && names.length > 1 && !names.includes(spelling),
  )?.word.text;

const awk: Reader = {
  leading: true,
  acts: "f|file= E|exec= i|include= l|load= d|dump-variables o|pretty-print p|profile D|debug W=",
  takes: "F|field-separator= v|assign= e|source=",
  check: scriptCheck("source", isReadOnlyAwk),
};

const fd: Reader = {
  acts: "x|exec X|exec-batch",
  takes: "e|extension= t|type= E|exclude= d|max-depth= S|size= o|owner=",
};

const careful = (): Record<string, Reader> => ({
  file: {
    acts: "C|compile p|preserve-date",
    takes: "m|magic-file= f|files-from= F|separator= e|exclude= P|parameter=",
  },
  find: {
    checkWords: (words) =>
      words.find((word, at) => FIND_ACTIONS.test(word) || FIND_PUZZLE.test(`${words[at - 1]} ${word}`)),
  },
  date: {
    acts: "s|set=",
    takes: "d|date= f|file= r|reference= I|iso-8601=? rfc-3339= u|utc R|rfc-email",
    check: ({ operands }) => operands.find(({ text }) => !text.startsWith("+"))?.text,
  },
  env: { leading: true, acts: "S|split-string= P= a|argv0=", takes: "u|unset= C|chdir=", check: abbreviatedOption },
  history: {
    acts: "c d a n r w p s W A R",
    check: ({ operands }) => operands.find(({ text }) => !/^\d+$/.test(text))?.text,
  },
  // Its valued options take the next word even from the middle of a bundle. -R writes a page into each folder.
  tree: { checkWords: (words) => words.find((word) => /^-(?!-).*[oR]|^--output/.test(word)) },
  printf: { leading: true, acts: "v=", check: ({ operands }) => /%[\d$]*n/.exec(operands[0]?.text ?? "")?.[0] },
  read: {
    acts: "a= A",
    takes: "d= n= N= p= t= u=",
    check: ({ operands }) => operands.find(({ text }) => !isHarmlessVariable(text))?.text,
  },
  sort: {
    acts: "o|output= compress-program= T|temporary-directory=",
    takes: "k|key= t|field-separator= S|buffer-size=",
  },
  uniq: { takes: "f|skip-fields= s|skip-chars= w|check-chars=", check: atMost(1) },
  xxd: { takes: "c= g= l= s= o= n=", acts: "r", check: atMost(1) },
  tee: { check: atMost(0) },
  hostname: { acts: "F|file= b|boot", check: atMost(0) },
  shuf: { acts: "o|output=", takes: "n|head-count= i|input-range=" },
  base64: { acts: "o|output=" },
  iconv: { acts: "o|output=", takes: "f|from-code= t|to-code=" },
  diff: { acts: "l|paginate", takes: "x|exclude= I= F= L=" },
  time: { leading: true, acts: "o|output=", takes: "f|format=" },
  xargs: { leading: true, acts: "process-slot-var=", takes: "I= a= d= E= L= n= P= s=" },
  rg: { acts: "pre= hostname-bin=", takes: "e|regexp= g|glob=" },
  sed: {
    acts: "i|in-place=? I f|file=",
    takes: "e|expression= l|line-length=",
    check: scriptCheck("expression", isReadOnlySed),
  },
  yq: { acts: "i|inplace|in-place s|split-exp= split-exp-file= security-enable-system-operator", takes: "o= p= I=" },
  ss: { acts: "K|kill D|diag=" },
  dmesg: { acts: "c|read-clear C|clear D|console-off E|console-on n|console-level=", takes: "l|level= f|facility=" },
  journalctl: {
    acts: "rotate flush sync vacuum-size= vacuum-time= vacuum-files= setup-keys update-catalog relinquish-var smart-relinquish-var cursor-file=",
    takes: "cursor=",
  },
  awk,
  gawk: awk,
  mawk: awk,
  fd,
  fdfind: fd,
});

/** Undefined for a program that is not known to have a read-only use. */
export const readerOf = byProgram<Reader>(careful, () => ({ [HARMLESS]: {} }));
