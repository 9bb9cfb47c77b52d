import { words } from "../../base/names.ts";
import { rule } from "../../model/rule.ts";
import type { Call, Command } from "../../syntax/command.ts";
import { readSql } from "../../syntax/readers/sql/read.ts";
import { isSql } from "../../syntax/readers/sql/recognise.ts";
import { readRequest } from "./requests.ts";

function splitUrl(url: string) {
  const [, authority = "", path = ""] = /^(?:\w+:\/\/)?([^/?#]*)(.*)/s.exec(url) ?? [];
  const host = authority.slice(authority.lastIndexOf("@") + 1);
  return { host, path, port: /:(\d+)$/.exec(host)?.[1] ?? "" };
}

// HTTPie reads `:3000/a` and `/a` as localhost.
const THIS_MACHINE =
  /^(?:|localhost|127(?:\.\d+){1,3}|0\.0\.0\.0|\[::1?\]|host\.docker\.internal|.*\.(?:localhost|test))(?::.*)?$/i;
const ECHO_SERVICES = words(`httpbin.org httpbingo.org postman-echo.com jsonplaceholder.typicode.com
  reqres.in pie.dev`);
// Elasticsearch, Meilisearch, Typesense, Qdrant, Solr, CouchDB, Consul, Vault, etcd, RabbitMQ, InfluxDB, Nomad, Docker,
// ArangoDB, Neo4j, APISIX, Caddy, ClickHouse and Envoy.
const DATA_PORTS = [
  9200, 7700, 8108, 6333, 8983, 5984, 8500, 8200, 2379, 15672, 8086, 4646, 2375, 8529, 7474, 9180, 2019, 8123, 9901,
];
// Services on ports that developers use too: Kong, Kafka Connect, Schema Registry, Grafana and Weaviate.
const ADMIN_APIS =
  /^(?:(?:8001|8444)\/(?:services|routes|plugins|consumers|upstreams|certificates)|8083\/connectors|8081\/subjects|3000\/api\/(?:dashboards\/uid|datasources)|8080\/v1\/schema)/;
// Known on any port: Prometheus, Loki, Alertmanager, Kibana, Splunk, an image registry, Jenkins, HAProxy and NGINX.
const ADMIN_PATHS =
  /^\/(?:api\/v1\/admin\/tsdb|loki\/api|api\/v2\/silence|api\/saved_objects|services\/data\/indexes|v2\/.{1,200}\/manifests|job\/.{1,200}\/do[A-Z]|v\d\/services\/haproxy|api\/\d+\/http\/upstreams)/;

/** Anything but the developer's own app, or a service that only echoes requests. */
function holdsRealData(url: string, { invocation, flags }: Call): boolean {
  const { host, port, path } = splitUrl(url);
  const isOwnApp = THIS_MACHINE.test(host) && invocation.machine !== "remote" && !flags.has("unix-socket");
  if (!isOwnApp) return !ECHO_SERVICES.includes(host.replace(/^www\./, ""));
  return DATA_PORTS.includes(Number(port)) || ADMIN_APIS.test(port + path) || ADMIN_PATHS.test(path);
}

const ENDS_SESSION = /\/(?:_search\/scroll|_pit|_async_search|logout|sign_?out)\b/;
const DELETING_PATHS = [
  // The last segment is the verb: `/delete`, `/chat.delete`, `/jobs:batchDelete`, `/Service/DeleteProject`.
  /[/.:](?:(?:batch|bulk)?[_-]?(?:delete|destroy|purge|terminate|truncate)(?!d)[\w-]{0,30}|doDelete|doWipeOutWorkspace)(?:\.json)?\/?(?:$|\?)/i,
  /\/(?:drain_listeners|clean_tombstones|_close|quitquitquit|-\/quit|safeExit|drop|erase|deactivate|indexes\/[^/]+\/clear|subscriptions\/[^/]+\/cancel)\/?(?:$|\?)/,
  // Vault and Fastly put a name behind it.
  /^\/v1\/(?:sys\/(?:seal$|leases\/revoke-)|[\w-]+\/(?:destroy|delete)\/)|^\/(?:service\/[^/]+\/)?purge\//,
];
const DELETING_QUERY =
  /[?&][Aa]ction=(?:Delete[A-Z]|Terminate[A-Z]|Purge[A-Z])|\/admin\/\w+\?(?:.{0,200}&)?action=(?:DELETE|UNLOAD)/;
const DELETING_BODY =
  /^(?:query=|\{\s*"query":\s*")?\s*mutation\b[^{]{0,200}\{\s*\w{0,40}(?:delete|destroy)|<delete>|^\{\s*"delete"\s*:|(?:^|&)_method=delete\b|^action=(?:delete|terminate)\w|"method"\s*:\s*"[\w.]{1,60}\.delete"|"remove_index"/i;

// Short of the reader's limit on nesting, which only the analysis may reach.
const LONGEST_STATEMENT = 190;

/** ClickHouse, InfluxDB and their kin take a statement as the body or in the query. */
function isLosingSql(text: string): boolean {
  if (text.length > LONGEST_STATEMENT) return false;
  const statement = text.replace(/^(?:[^?\s]*\?(?:[^&\s]*&)*?)?(?:q|query)=/, "").replace(/\+|%20/g, " ");
  return /^drop measurement/i.test(statement) || (isSql(statement) && readSql(statement).length > 0);
}

function deletedUrl(call: Call): string | undefined {
  if (call.flags.has("offline")) return undefined;
  const { method, urls, body } = readRequest(call);
  const posts = method === "POST" || method === "PUT";
  const deletesAnywhere =
    method === "DELETE" ||
    method === "PURGE" ||
    method === "BAN" ||
    (posts && body.some((part) => DELETING_BODY.test(part) || isLosingSql(part)));
  const isApiClient = call.subcommand.length > 0;
  return urls.find((url) => {
    const { path } = splitUrl(url);
    const deletes =
      deletesAnywhere ||
      DELETING_QUERY.test(path) ||
      (posts && DELETING_PATHS.some((pattern) => pattern.test(path))) ||
      (/^\/(?:query)?\?/.test(path) && isLosingSql(path));
    return deletes && !ENDS_SESSION.test(path) && (isApiClient || holdsRealData(url, call));
  });
}

const deleteRule = (id: string, matches: string[], ignores: string[], on?: Command[]) =>
  rule({
    id,
    isRoutineInScripts: true,
    on,
    when: (call) => deletedUrl(call) !== undefined,
    verdict: "ask",
    reason: "Asks a service to delete data or a resource.",
    // The query and the user's part may hold secrets.
    detail(call) {
      const { host, path } = splitUrl(deletedUrl(call) ?? "");
      return `Target: ${host}${path.split("?")[0]}.`;
    },
    uncertain: (call) => deletedUrl(call)?.startsWith("$") ?? false,
    matches,
    ignores,
  });

export const httpRules = () => [
  deleteRule(
    "http.delete",
    [
      "curl -sX DELETE https://api.example.com/v1/zones/1",
      "curl -XDELETE localhost:9200/orders",
      "curl -d @query.json https://search.example.com/orders/_delete_by_query",
      "wget --method=DELETE https://api.example.com/a",
      "http -a ana DELETE api.example.com/a",
    ],
    [
      "curl -X DELETE http://localhost:3000/todos/1",
      "http DELETE :8000/todos/1",
      "curl https://example.com/docs/delete",
      "curl https://api.example.com/audit?action=DELETE",
      "curl -X DELETE localhost:9200/_search/scroll",
    ],
  ),
];

/** For a tool with a subcommand that sends any request to its own service. */
export const apiRules = (request: Command) => [
  deleteRule(
    "http.api-delete",
    [
      "gh api -X DELETE /repos/acme/shop",
      "az rest --method delete --url /subscriptions/1",
      "gh api graphql -f query='mutation { deleteIssue }'",
    ],
    ["gh api repos/acme/delete", "gh api repos/acme/shop/issues -f title=delete"],
    [request],
  ),
];
