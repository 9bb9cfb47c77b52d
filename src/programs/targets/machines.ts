import { matchesName } from "../../base/glob.ts";
import type { Target } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING } from "../../syntax/options.ts";
import { hostOf } from "./addresses.ts";
import type { TargetChange, Tool, ToolSettings } from "./tool.ts";
import { target } from "./tool.ts";

/** The `HostName` that an ssh_config gives a host. The first to apply wins, and `Match` blocks are passed over. */
function realName(alias: string, config: string): string | undefined {
  let applies = true;
  for (const line of config.split("\n")) {
    const [keyword = "", ...values] = line
      .trim()
      .toLowerCase()
      .replaceAll('"', "")
      .split(/[\s=]+/);
    const fitting = values.filter((pattern) => matchesName(pattern.replace(/^!/, ""), alias.toLowerCase()));
    if (keyword === "host") applies = fitting.length > 0 && !fitting.some((pattern) => pattern.startsWith("!"));
    else if (keyword === "match") applies = false;
    else if (keyword === "hostname" && applies) return values[0]?.replaceAll("%h", () => alias);
  }
  return undefined;
}

function machineAt(destination: string | undefined, settings: ToolSettings, config?: string): Target | undefined {
  const host = hostOf(destination);
  return host
    ? target("machine", [host], [realName(host, settings.text(config ?? `${settings.home}/.ssh/config`) ?? "")])
    : undefined;
}

/** The `host:path` that a copy goes to. */
function remoteDestination({ operands }: Call): { host: string; path: string } | undefined {
  const [, host, path = ""] =
    /^([^/:]+):(?!\/\/)(.*)/s.exec(operands.length > 1 ? (operands.at(-1)?.text ?? "") : "") ?? [];
  return host ? { host, path } : undefined;
}

/** A file that is dropped into a home or temp folder replaces nothing that is being served. */
function upload(call: Call): TargetChange | undefined {
  const path = remoteDestination(call)?.path ?? "";
  return (/^(?:~|\.|(?:\/var)?\/tmp|\/home\/[^/]+|\/root)?(?:\/[^/]*)?$/.test(path) &&
    !/^\/(?!tmp|root)[^/]*$/.test(path)) ||
    /^(?:\/var)?\/tmp\//.test(path) ||
    call.flags.has("n", "list-only")
    ? undefined
    : "overwrite";
}

/** The programs that reach another machine. */
export const MACHINE_TOOLS: readonly Tool[] = [
  {
    names: "ssh autossh mosh dbclient",
    isGateway: true,
    options: "B= b= c= D= E= e= F= I= i= J= L= l= M=? m= O= o= P= p= Q= R= S= W= w=",
    style: LEADING,
    reaches: ({ flags, operands }, settings) => [
      machineAt(settings.spell(operands[0]), settings, settings.spell(flags.value("F"))),
    ],
  },
  {
    names: "tsh tailscale vagrant",
    isGateway: true,
    options: "l|login= p|port= c|command=",
    reaches: ({ operands: [verb, host] }, { spell }) =>
      verb?.text === "ssh" ? [target("machine", [hostOf(spell(host))])] : [],
  },
  {
    names: "scp rsync",
    options: "e|rsh= i= o= J= F= exclude= include= exclude-from= filter= chown= chmod=",
    change: upload,
    reaches: (call, settings) => [machineAt(remoteDestination(call)?.host, settings)],
    hasOtherUses: true,
  },
  {
    names: "pssh parallel-ssh pdsh clush",
    isGateway: true,
    options: "h|H|w|g|hosts= l= t= p= x=",
    style: LEADING,
    reaches: ({ flags }, { spell }) => flags.values("hosts").map((hosts) => target("machine", [spell(hosts)])),
  },
  {
    names: "ansible ansible-playbook",
    isGateway: true,
    options: "i|inventory= l|limit= m|module-name= a|args= e|extra-vars= u|user= t|tags= f|forks=",
    changes: {
      deploy: "ansible-playbook *",
      stop: "ansible -a=*state=stopped*|--args=*state=stopped*",
      delete: "ansible -a=*state=absent*|--args=*state=absent*",
      overwrite: "ansible -m=*copy|-m=*template|-m=*lineinfile|-m=*replace",
    },
    except: "* -C|--check|--syntax-check|--list-*",
    reaches({ flags, operands, invocation }, { spell, variable }) {
      const chosen = [flags.value("limit"), invocation.program === "ansible" ? operands[0] : undefined].map(spell);
      // `!prod` leaves those hosts out.
      const hosts = chosen.map((pattern) => pattern?.replace(/[:,]?![^:,]*/g, ""));
      const inventory = spell(flags.value("inventory")) ?? variable("ANSIBLE_INVENTORY");
      return [
        target("machine", [inventory?.split("/").filter(Boolean).slice(-2).join("/"), hosts.find(Boolean)], hosts),
      ];
    },
  },
];

/** The programs that change the machine that they run on. What is done to its files, the effects tell. */
export const SERVICE_TOOLS: readonly Tool[] = [
  {
    names: "systemctl",
    options: "H|host= M|machine= s|signal= t|type= p|property=",
    changes: { stop: "* stop|kill|disable|mask|freeze" },
    except: "* kill --signal=*hup|-s=*hup",
    reaches: ({ flags }, settings) => [machineAt(settings.spell(flags.value("host")), settings)],
  },
  {
    names:
      "service rc-service supervisorctl pm2 monit sv forever brew snap launchctl apachectl apache2ctl nginx caddy pg_ctl pg_ctlcluster",
    options: "D|pgdata= c=",
    changes: {
      stop: `
        pm2 kill|delete|del
        nginx -s=stop|-s=quit
        * ... stop|stopall|graceful-stop|shutdown|down`,
    },
  },
  {
    names: "kill pkill killall",
    // These signals ask a server to reload, or only whether it is there.
    change: ({ invocation: { args } }) =>
      args.length === 0 || args.some(({ text }) => /^-?(?:SIG)?(?:HUP|USR[12]|CONT)$|^-[01lL]$/.test(text))
        ? undefined
        : "stop",
  },
  {
    names: "apt apt-get dnf yum zypper apk",
    changes: { delete: "* remove|purge|erase|del !-s" },
  },
  {
    names: "git",
    options: "C= c=",
    changes: { deploy: "* pull|checkout|switch|merge|rebase" },
    except: "* checkout|switch -b|-c",
  },
];
