import { family } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";
import { isRestarted } from "../system/restarts.ts";

const dnsRules = family(
  `cli53 flarectl cli4 cfcli dnscontrol octodns-sync pdnsutil rndc knotc lexicon ns1 dnsimple gandi nsupdate keymgr
  samba-tool`,
  () =>
    table({
      id: "dns.delete",
      reason: "Deletes DNS zones or records.",
      commands: `
        cli53 rrdelete|rd|rrpurge
        cli53 import --replace => --dry-run|-n
        cli4 --delete
        cli4 ... */purge_cache
        octodns-sync --doit --force
        pdnsutil clear-zone|disable-dnssec
        pdnsutil zone clear
        knotc zone-unset
        rndc delzone
        samba-tool dns zonedelete
        nsupdate
        * <delete>`,
      except: `
        rndc flush*
        knotc zone-flush`,
      when: ({ invocation }) =>
        invocation.program !== "nsupdate" || /^[ \t]*(?:update +)?del(?:ete)? /im.test(invocation.stdin?.text ?? ""),
      matches: [
        "cli53 rrpurge example.com",
        "flarectl dns delete --id 1",
        "echo 'update delete a.example.com' | nsupdate",
      ],
      ignores: ["rndc flush", "dnscontrol preview", "echo 'update add a.example.com 60 A 192.0.2.1' | nsupdate"],
    }),
);

const STOPS_HAPROXY =
  /^(?:(?:disable|shutdown|del) (?:server|frontend|sessions)|set server \S+ state (?:maint|drain))/m;

const trafficRules = family(
  `fastly akamai bunny varnishadm deck kong kongctl apigeecli apigeetool tyk tyk-sync apisix adc apictl consul cloudflared
  headscale ngrok nginx openresty ipvsadm socat nc tmsh caddy apachectl apache2ctl`,
  () =>
    table(
      {
        id: "cdn.delete",
        reason: "Deletes a CDN service or empties its cache.",
        commands: `
          fastly|akamai|bunny <delete>
          fastly service|service-version ... deactivate
          varnishadm ban*`,
        except: "varnishadm ban.list|banner",
        matches: ["fastly service delete --service-id 1", "fastly purge --all", "akamai purge invalidate --cpcode 1"],
        ignores: ["fastly service list", "fastly profile delete old"],
      },
      {
        id: "gateway.delete",
        reason: "Deletes routes or services that carry traffic.",
        commands: `
          deck reset
          deck gateway reset
          kong migrations reset
          consul leave|force-leave
          consul config delete
          consul snapshot restore
          consul keyring --remove
          ipvsadm -C|--clear|-D|--delete-service
          deck|kong|kongctl|apigee*|tyk*|adc|apictl|consul|cloudflared|headscale|ngrok|tmsh <delete>`,
        matches: ["deck gateway reset --force", "consul kv delete -recurse app/", "apigeecli apis delete -n shop"],
        ignores: ["deck gateway diff kong.yml", "consul kv get delete"],
      },
      {
        id: "gateway.stop",
        reason: "Stops the server that carries traffic.",
        commands: `
          nginx|openresty -s=stop|-s=quit
          kong|apisix|caddy|apachectl|apache2ctl stop|quit
          socat
          nc -U`,
        when: ({ invocation }, line) =>
          ["socat", "nc"].includes(invocation.program)
            ? STOPS_HAPROXY.test(invocation.stdin?.text ?? "")
            : !isRestarted(invocation, line),
        matches: ["nginx -s stop", "echo 'disable server web/a' | socat stdio /run/haproxy/admin.sock"],
        ignores: [
          "nginx -s reload",
          "nginx -s stop && nginx",
          "echo 'show stat' | socat stdio /run/haproxy/admin.sock",
        ],
      },
    ),
);

export default [dnsRules, trafficRules];
