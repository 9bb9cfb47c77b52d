import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { writesOption } from "../files/writers.ts";
import { sendInput } from "../network/sending.ts";
import { firstOperand, operandsOf } from "../operands.ts";
import { decodesIf, secretsOf } from "../outputs.ts";
import { showsUnless } from "./excerpts.ts";

const exportsSecretKeys = ({ flags }: Call) =>
  flags.has("export-secret-keys", "export-secret-key", "export-secret-subkeys");

const isCipher = (call: Call) =>
  /^(?:enc$|aes|des|chacha|camellia)/.test(firstOperand(call)) || call.flags.has("encrypt");

/** These of openssl's commands print the key that they read, unless told to give its public half or only to check it. */
const printsKey = (call: Call) =>
  ["rsa", "ec", "dsa", "pkey", "pkcs8", "base64"].includes(firstOperand(call)) &&
  !call.flags.has("out", "pubout", "pubin") &&
  (call.flags.has("text") || !call.flags.has("noout"));

export default [
  program({
    names: ["gpg", "gpg2"],
    options: "o|output= r|recipient= u|local-user= homedir= passphrase= passphrase-file= passphrase-fd= pinentry-mode=",
    effects: writesOption("output"),
    reads: operandsOf,
    encrypts: ({ flags, operands }) =>
      flags.has("c", "symmetric", "e", "encrypt", "encrypt-files") ? operands : undefined,
    prints: (call, { known, filtered }) =>
      exportsSecretKeys(call) ? secretsOf(`${known.home}/.gnupg/private-keys-v1.d`) : filtered,
    shows: (call) => (exportsSecretKeys(call) && !call.flags.has("output") ? { inFolders: ["*"] } : undefined),
    subcommands: [
      {
        id: "secrets.delete-key",
        reason: "Deletes a private key, and access to all it encrypted.",
        commands: "* ^ * --delete-secret* => --dry-run",
        matches: ["gpg --delete-secret-keys ABCD1234"],
        ignores: ["gpg --delete-keys ABCD1234"],
      },
    ],
  }),
  program({
    names: ["age", "rage"],
    options: "o|output= r|recipient= R|recipients-file= i|identity=",
    effects: writesOption("output"),
    reads: operandsOf,
    encrypts: ({ flags, operands }) => (flags.has("d", "decrypt") ? undefined : operands),
  }),
  program({
    names: ["openssl"],
    options: "in= out= keyout=",
    style: { singleDash: true },
    effects(call, does) {
      writesOption("out", "keyout")(call, does);
      if (firstOperand(call) === "s_client") sendInput(call, does);
    },
    reads: ({ flags }) => flags.values("in"),
    encrypts: (call) => (isCipher(call) && !call.flags.has("d") ? call.flags.values("in") : undefined),
    shows: showsUnless((call) => !printsKey(call)),
    prints: decodesIf(({ flags }) => flags.has("d", "decrypt")),
  }),
  program({
    names: ["ssh-keygen"],
    options: "f= t= N= C= b= P=",
    effects({ flags, invocation: { stdin } }, does) {
      const file = flags.value("f");
      // It asks before replacing a key, unless the answer is piped in.
      if (file && stdin && stdin.text !== "" && !flags.has("y", "l", "e", "i", "R", "F", "Y"))
        does.write(file, "replace");
    },
  }),
];
