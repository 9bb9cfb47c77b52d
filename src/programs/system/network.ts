import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { type Call, command } from "../../syntax/command.ts";
import { hasOperand } from "../operands.ts";

const IPTABLES = "iptables|ip6tables|iptables-legacy|iptables-nft|ebtables|arptables";

const phrase = ({ operands }: Call) =>
  operands
    .slice(0, 8)
    .map(({ text }) => text)
    .join(" ");

function dropsFirewall(call: Call): boolean {
  const { flags, invocation } = call;
  switch (invocation.program) {
    case "nft":
      return (
        /^(?:flush (?:ruleset|table|chain)|(?:delete|destroy) table)/.test(phrase(call)) && !flags.has("c", "check")
      );
    case "ufw":
      return /^(?:disable|reset)$/.test(phrase(call)) && !flags.has("dry-run");
    case "pfctl":
      return flags.has("d", "F");
    case "firewall-cmd":
      return flags.has("reset-to-defaults");
    default:
      // A chain that its owner has added and named is not the whole firewall.
      return call.operands.length === 0
        ? flags.has("flush", "delete-chain")
        : flags.has("flush") && hasOperand(call, /^(?:INPUT|OUTPUT|FORWARD|P\w+ROUTING)$|^[${\d]/);
  }
}

function shutsOutSsh(call: Call): boolean {
  const { flags, invocation } = call;
  if (invocation.program === "ufw")
    return /^(?:deny|reject|delete allow) (?:22|ssh|OpenSSH)\b/.test(phrase(call)) && !flags.has("dry-run");
  if (invocation.program === "firewall-cmd")
    return flags.has("panic-on") || flags.value("remove-service")?.text === "ssh";
  if (flags.has("policy")) return hasOperand(call, /^(?:INPUT|OUTPUT)$/) && hasOperand(call, /^DROP$/);
  const drops =
    flags.has("A", "I") && /^(?:DROP|REJECT)$/.test(flags.value("jump")?.text ?? "") && !flags.has("source", "m");
  return (
    drops &&
    (flags.has("dport") ? flags.value("dport")?.text === "22" : flags.all.length === 2 && hasOperand(call, /^INPUT$/))
  );
}

// Links that are made and removed all day, and that no login comes through.
const VIRTUAL = /\b(?:veth|docker|br-|virbr|tun|tap|dummy|v?can|wg)\w*/;

function cutsNetwork(call: Call): boolean {
  const words = phrase(call);
  if (VIRTUAL.test(words)) return false;
  switch (call.invocation.program) {
    case "ip":
      return /^(?:l\w* (?:s\w* .* down$|d)|(?:a\w*|r|ro\w*) f\w* (?!cache)|r\w* d\w* default)/.test(words);
    case "ifconfig":
      return / down$/.test(words);
    case "route":
      return /^(?:del\w* default|flush)/.test(words);
    case "nmcli":
      return /^n\w* off$/.test(words);
    default:
      return words !== "" || call.flags.has("a", "all");
  }
}

export const networkRules = family(`${IPTABLES} nft ufw pfctl firewall-cmd ip ifconfig ifdown route nmcli`, () => {
  const firewalls = [
    command(IPTABLES, "F|flush X|delete-chain P|policy t|table= j|jump= s|source= dport= m= p="),
    command("nft|ufw|pfctl|firewall-cmd", "remove-service="),
  ];
  return [
    rule({
      id: "network.firewall-flush",
      isRoutineInScripts: true,
      on: firewalls,
      when: dropsFirewall,
      verdict: "ask",
      reason: "Drops the firewall: exposes the host or locks you out.",
      advice: "Save the rules first.",
      matches: ["iptables -F", "ip6tables -t nat --flush", "nft flush ruleset", "ufw disable", "ufw --force reset"],
      ignores: ["iptables -L -n", "nft list ruleset", "ufw allow 443", "iptables -F my-chain"],
    }),
    rule({
      id: "network.lock-out",
      isRoutineInScripts: true,
      on: firewalls,
      when: shutsOutSsh,
      verdict: "ask",
      reason: "Shuts out remote logins, perhaps your own.",
      matches: [
        "iptables -P INPUT DROP",
        "iptables -A INPUT -p tcp --dport 22 -j DROP",
        "ufw deny ssh",
        "firewall-cmd --panic-on",
      ],
      ignores: ["iptables -A INPUT -s 203.0.113.9 -j DROP", "iptables -P FORWARD DROP", "ufw deny 23"],
    }),
    rule({
      id: "network.link-down",
      isRoutineInScripts: true,
      on: command("ip|ifconfig|ifdown|route|nmcli", "n|netns=", { singleDash: true }),
      when: cutsNetwork,
      verdict: "ask",
      reason: "Cuts the network, and any remote login with it.",
      matches: [
        "ip link set eth0 down",
        "ip addr flush dev eth0",
        "ifconfig eth0 down",
        "ip route del default",
        "nmcli networking off",
      ],
      ignores: ["ip link set eth0 up", "ip link delete veth0", "ip route flush cache", "ip addr"],
    }),
  ];
});
