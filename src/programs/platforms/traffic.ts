import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { overwrites, sharedRule, stops } from "../../model/subcommand.ts";
import { isRestarted } from "../system/restarts.ts";
import { atServer } from "./service-clients.ts";
import { deletesIdentities } from "./vaults.ts";

const deletesDns = sharedRule({
  id: "dns.delete",
  reason: "Deletes DNS zones or records.",
  when: ({ invocation }) =>
    invocation.program !== "nsupdate" || /^[ \t]*(?:update +)?del(?:ete)? /im.test(invocation.stdin?.text ?? ""),
  matches: ["cli53 rrpurge example.com", "flarectl dns delete --id 1", "echo 'update delete a.example.com' | nsupdate"],
  ignores: ["rndc flush", "dnscontrol preview", "echo 'update add a.example.com 60 A 192.0.2.1' | nsupdate"],
});

const deletesRoutes = sharedRule({
  id: "gateway.delete",
  changes: "delete",
  reason: "Deletes routes or services that carry traffic.",
  matches: ["deck gateway reset --force", "consul kv delete -recurse app/", "apigeecli apis delete -n shop"],
  ignores: ["deck gateway diff kong.yml", "consul kv get delete"],
});

export const stopsGateway = sharedRule({
  id: "gateway.stop",
  reason: "Stops the server that carries traffic.",
  when: ({ invocation }, line) => !isRestarted(invocation, line),
  matches: ["nginx -s stop", "echo 'disable server web/a' | socat stdio /run/haproxy/admin.sock"],
  ignores: ["nginx -s reload", "nginx -s stop && nginx", "echo 'show stat' | socat stdio /run/haproxy/admin.sock"],
});

export default [
  program({
    names: words(`cli53 flarectl cli4 cfcli dnscontrol octodns-sync pdnsutil rndc knotc lexicon ns1 dnsimple
      gandi nsupdate keymgr`),
    subcommands: [
      deletesDns(`
        cli53 rrdelete|rd|rrpurge
        cli53 import --replace => --dry-run|-n
        cli4 --delete
        cli4 ... */purge_cache
        octodns-sync --doit --force
        pdnsutil clear-zone|disable-dnssec
        pdnsutil zone clear
        knotc zone-unset
        rndc delzone
        nsupdate
        * <delete>
        except rndc flush*
        except knotc zone-flush`),
    ],
  }),
  program({
    names: words(`fastly akamai bunny varnishadm deck kong kongctl apigeecli apigeetool tyk tyk-sync apisix adc
      apictl cloudflared headscale ngrok ipvsadm tmsh`),
    subcommands: [
      {
        id: "cdn.delete",
        reason: "Deletes a CDN service or empties its cache.",
        commands: `
          fastly|akamai|bunny <delete>
          fastly service|service-version ... deactivate
          varnishadm ban*
          except varnishadm ban.list|banner`,
        matches: ["fastly service delete --service-id 1", "fastly purge --all", "akamai purge invalidate --cpcode 1"],
        ignores: ["fastly service list", "fastly profile delete old"],
      },
      deletesRoutes(`
        deck reset
        deck gateway reset
        kong migrations reset
        ipvsadm -C|--clear|-D|--delete-service
        deck|kong|kongctl|apigee*|tyk*|adc|apictl|cloudflared|headscale|ngrok|tmsh <delete>`),
      stopsGateway("kong|apisix stop|quit"),
    ],
  }),
  program({ names: ["samba-tool"], subcommands: [deletesIdentities("* <delete>"), deletesDns("* dns zonedelete")] }),
  program({
    names: ["nginx", "openresty"],
    options: "s= c= p= g=",
    subcommands: [{ ...stopsGateway("* -s=stop|-s=quit"), changes: "stop" }],
  }),
  program({
    names: ["apachectl", "apache2ctl", "caddy"],
    subcommands: [stopsGateway("* stop|quit"), stops("* ... stop|graceful-stop")],
  }),
  program({
    names: ["consul"],
    options: "http-addr= datacenter=",
    style: { singleDash: true },
    subcommands: [
      deletesRoutes("* <delete>"),
      deletesRoutes("* leave|force-leave", "* config delete", "* snapshot restore", "* keyring --remove"),
      overwrites("* kv put|import", "* config write"),
    ],
    reaches: atServer([["http-addr"], "CONSUL_HTTP_ADDR"], [["datacenter"]]),
  }),
];
