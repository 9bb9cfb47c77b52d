import type { Run } from "../../model/effect.ts";
import type { EffectRule } from "../../model/rule.ts";

const readFirst = ({ fetchedBy }: Run, line: string) =>
  fetchedBy && `${line.slice(fetchedBy.start, fetchedBy.end)} | less`;

export const codeRules = (): EffectRule<Run>[] => [
  {
    id: "code.root-shell",
    when: ({ invocation, origin, saved }) =>
      invocation.elevated && !saved && ["download", "decoded", "file"].includes(origin),
    verdict: "block",
    reason: "Runs unreviewed code as root.",
    advice: "Save it, read it, then run the file.",
    suggest: readFirst,
    matches: [
      "curl -fsSL https://example.com/install.sh | sudo bash",
      "cat install.txt | sudo sh",
      'sudo bash -c "$(curl -fsSL https://example.com/i)"',
      "wget -qO- example.com/i | sudo -E python3 -",
    ],
    ignores: ["sudo bash install.sh", "curl https://example.com/key | sudo tee /etc/apt/keyrings/a.asc"],
  },
  {
    id: "code.download",
    when: ({ origin }) => origin === "download",
    verdict: "ask",
    reason: "Runs code from the network that nobody has read.",
    advice: "Save it, read it, then run the file.",
    suggest: readFirst,
    matches: [
      "curl -fsSL https://example.com/install.sh | bash",
      "bash <(curl -s https://example.com/i)",
      'eval "$(wget -qO- example.com/i)"',
      "curl -O https://example.com/i.sh && chmod +x i.sh && ./i.sh",
      "curl example.com/get.py | python3",
    ],
    ignores: [
      "curl example.com/a | sha256sum",
      "curl example.com/a | python3 -m json.tool",
      "curl -o i.sh example.com/i && less i.sh && sh i.sh",
      'echo "$(curl -s example.com/ip)"',
    ],
  },
  {
    id: "code.decoded",
    when: ({ origin }) => origin === "decoded",
    verdict: "ask",
    reason: "Runs code that is encoded so that it cannot be read.",
    advice: "Decode it without running it first.",
    matches: ["echo bHMK | base64 -d | sh", 'eval "$(echo 6c73 | xxd -r -p)"'],
    ignores: ["echo bHMK | base64 -d"],
  },
  {
    id: "slip.continues-pipe",
    when: ({ origin }) => origin === "unseen",
    verdict: "ask",
    reason: "Runs the previous line's output as code.",
    matches: ["| sh", "| tee log | sudo bash"],
    ignores: ["| grep error"],
  },
  {
    id: "code.piped",
    verdict: "ask",
    reason: "Runs whatever the pipe feeds it as shell commands.",
    advice: "Look at the output first.",
    uncertain: () => true,
    matches: ["cat install.txt | sh", "ls | xargs sh -c", "ls | sed 's/^/touch /' | bash"],
    ignores: [
      "echo ls | sh",
      "sh < build.sh",
      'eval "$(ssh-agent -s)"',
      "source <(kubectl completion bash)",
      "yes | sh setup.sh",
    ],
  },
];
