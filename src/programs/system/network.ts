import { program } from "../../model/program.ts";
import { type Patterns, sharedRule } from "../../model/subcommand.ts";
import { type Call, type Command, command, readCall } from "../../syntax/command.ts";
import { readingsOf } from "../../syntax/readings.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { withWordsApart } from "../code-sources.ts";
import { queries } from "../everyday.ts";
import { locksOutRemotely } from "../shared-rules.ts";
import { matchPatterns } from "../subcommands/pattern.ts";

const UFW = command("ufw");
const IPTABLES = command(
  ["iptables", "ip6tables", "iptables-legacy", "iptables-nft", "ebtables", "arptables"],
  `F|flush X|delete-chain P|policy A|append I|insert t|table= j|jump= s|source= i|in-interface=
  dport|destination-port= m|match= p|protocol=`,
);
const SSH_PORT = "22|22/tcp|ssh|openssh";

// Links that are made and removed all day, and that no login comes through.
const VIRTUAL = "veth*|docker*|br-*|virbr*|tun*|tap*|dummy*|can*|vcan*|wg*";

const MOST_EARLIER = 100;

/** Whether an earlier command of this tool on the line fits one of these patterns. */
function follows(tool: Command, patterns: Patterns, { invocation }: Call, line: readonly Invocation[]): boolean {
  const at = line.indexOf(invocation);
  return line.slice(Math.max(0, at - MOST_EARLIER), at).some((earlier) => {
    const call = earlier.program === invocation.program ? readCall(tool, earlier) : undefined;
    return call && readingsOf(call).some((each) => matchPatterns(patterns, each));
  });
}

/** Over ssh, ufw asks for itself unless it is forced. */
const enablesWithoutSsh = (call: Call, line: readonly Invocation[]) =>
  ((call.invocation.machine === "remote" && call.flags.has("force")) ||
    follows(UFW, ["* default deny|reject", "* reset"], call, line)) &&
  !follows(UFW, `* allow|limit ... ${SSH_PORT}|*ssh*|2222*|$*\n* allow from * $`, call, line);

const dropsFirewall = sharedRule({
  id: "network.firewall-flush",
  isRoutineInScripts: true,
  reason: "Drops the firewall: exposes the host or locks you out.",
  advice: "Save the rules first.",
  matches: ["iptables -F", "ip6tables -t nat --flush", "nft flush ruleset", "ufw disable", "ufw --force reset"],
  ignores: ["iptables -L -n", "nft list ruleset", "ufw allow 443", "iptables -F my-chain"],
});

const shutsOutLogins = sharedRule({
  id: "network.lock-out",
  isRoutineInScripts: true,
  reason: "Shuts out remote logins, perhaps your own.",
  matches: [
    "iptables -P INPUT DROP",
    "iptables -A INPUT -p tcp --dport 22 -j DROP",
    "ufw deny ssh",
    "firewall-cmd --panic-on",
    "ufw default deny incoming && ufw enable",
  ],
  ignores: [
    "iptables -A INPUT -s 203.0.113.9 -j DROP",
    "iptables -P FORWARD DROP",
    "ufw deny 23",
    "ufw default deny incoming && ufw allow ssh && ufw enable",
  ],
});

const cutsNetwork = sharedRule({
  id: "network.link-down",
  isRoutineInScripts: true,
  reason: "Cuts the network, and any remote login with it.",
  matches: [
    "ip link set eth0 down",
    "ip addr flush dev eth0",
    "ifconfig eth0 down",
    "ip route del default",
    "nmcli networking off",
  ],
  ignores: ["ip link set eth0 up", "ip link delete veth0", "ip route flush cache", "ip addr"],
});

export default [
  program({
    names: IPTABLES.programs,
    options: IPTABLES.options,
    subcommands: [
      // A chain that its owner has added and named is not the whole firewall.
      dropsFirewall("* $ --flush|--delete-chain", "* input|output|forward|*routing|$*|{* --flush"),
      {
        ...shutsOutLogins(`
          * input|output drop --policy
          * --append|--insert --jump=drop|--jump=reject --dport=22|--dport=ssh !--source|--match
          * input --append|--insert --jump=drop|--jump=reject !--source|--match|--protocol|--in-interface|-d`),
        when: (call, line) =>
          call.flags.has("insert") || !follows(IPTABLES, "* --jump=accept --dport=22|--dport=ssh", call, line),
      },
    ],
  }),
  program({
    names: ["nft"],
    options: "f|file= c|check",
    launches: withWordsApart,
    subcommands: [
      dropsFirewall("* ^ ... flush ruleset|table|chain => --check|-c", "* ^ delete|destroy table => --check|-c"),
      shutsOutLogins("* ^ ... hook input ... policy drop* => --check|-c"),
    ],
  }),
  program({
    names: ["ip"],
    options: "n|netns= f|family=",
    style: { singleDash: true },
    subcommands: [
      cutsNetwork(`
        * l|li|link s|set ... down
        * l|li|link d*
        * a*|r|ro* f* *
        * ru|rule f*
        * r|ro* d* default
        except * ... ${VIRTUAL}
        except * * * cache`),
      locksOutRemotely("* a|addr|address d|del|delete"),
      queries("* a|addr|r|route|link", "", /^show$/),
    ],
  }),
  program({
    names: ["ufw", "pfctl", "csf", "shorewall", "firewall-cmd", "ifconfig", "ifdown", "route"],
    subcommands: [
      dropsFirewall(`
        ufw ^ disable|reset => --dry-run
        pfctl -d|-F
        csf -f|-x|--stop|--disable
        shorewall clear
        firewall-cmd --reset-to-defaults`),
      shutsOutLogins(`
        ufw ^ deny|reject ${SSH_PORT} => --dry-run
        ufw ^ deny|reject in ${SSH_PORT} => --dry-run
        ufw ^ deny|reject ... to any port 22 => --dry-run
        ufw ^ delete allow|limit ${SSH_PORT} => --dry-run
        firewall-cmd --panic-on|--remove-service=ssh|--remove-port=22/tcp|--set-default-zone=drop|--set-default-zone=block
        except ufw ... from *.*|*:*`),
      { ...shutsOutLogins("ufw ^ enable => --dry-run"), when: enablesWithoutSsh },
      cutsNetwork(`
        ifconfig * ... down
        ifdown * => --no-act|-n
        ifdown -a|--all => --no-act|-n
        route del* default
        route flush
        except * ... ${VIRTUAL}`),
    ],
  }),
  program({
    names: ["nmcli"],
    subcommands: [
      cutsNetwork("* n* off"),
      locksOutRemotely("* c|con|connection down|delete", "* d|dev|device disconnect|down"),
    ],
  }),
];
