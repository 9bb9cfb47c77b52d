import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { deletes, overwrites, sharedRule, stops } from "../../model/subcommand.ts";
import { invalidatesCredentials } from "../shared-rules.ts";
import { atServer } from "./service-clients.ts";

const deletesQueues = sharedRule({
  id: "queue.delete",
  reason: "Deletes queues, messages or consumers' positions.",
  matches: [
    "kafka-topics.sh --bootstrap-server a:9092 --delete --topic orders",
    "rabbitmqctl -p shop purge_queue orders",
    "nats stream rm ORDERS",
    "celery -A shop purge",
  ],
  ignores: ["kafka-topics.sh --list", "kafka-consumer-groups --reset-offsets --to-earliest", "nats pub delete hello"],
});

export default [
  program({
    names: words(`kafka-consumer-groups kafka-consumer-groups.sh kafka-acls kafka-acls.sh kafka-delete-records
      kafka-delete-records.sh kafka-storage kafka-storage.sh kafka-streams-application-reset
      kafka-streams-application-reset.sh kafkactl kaf kcl rpk confluent rabbitmqadmin nats nsc pulsar-admin
      pulsarctl celery rq artemis activemq mqadmin emqx zkCli.sh zkcli sqsc kcctl fluvio iggy rabbitmq-queues
      rabbitmq-streams amqp-delete-queue`),
    subcommands: [
      deletesQueues(`
        kafka-streams-application-reset* --application-id => --dry-run
        kafka-* --delete|--delete-offsets|--remove|--delete-config
        kafka-consumer-groups* --reset-offsets --execute
        kafka-delete-records* --bootstrap-server|--offset-json-file
        kafka-storage* format
        kafkactl reset --execute
        rpk topic trim|trim-prefix
        rpk group seek
        nats stream|str|s rmm
        pulsar-admin|pulsarctl ... clear-backlog|reset-cursor|skip-all|unsubscribe|expire-messages*
        rq empty
        amqp-delete-queue -q|--queue
        confluent * <delete>
        * <delete>`),
    ],
  }),
  program({
    names: words(`algolia meilisearch meilitool typesense opensearch-cli ecctl curator curator_cli
      elasticsearch-node elasticsearch-shard solr vespa quickwit pinecone pc weaviate-cli milvus_cli elasticdump
      escli esctl`),
    subcommands: [
      {
        id: "search.delete",
        reason: "Deletes a search index or its documents.",
        commands: `
          curator* ^ <delete> => --dry-run
          * <delete>
          algolia * clear
          quickwit index clear
          elasticdump --delete
          ecctl deployment shutdown
          elasticsearch-node repurpose|detach-cluster`,
        matches: ["algolia indices clear products", "solr delete -c products", "curator_cli delete_indices"],
        ignores: ["algolia search products", "algolia profile remove old"],
      },
    ],
  }),
  program({
    names: ["kafka-topics", "kafka-topics.sh", "kafka-configs", "kafka-configs.sh"],
    options: "bootstrap-server=",
    subcommands: [
      deletesQueues("* --delete|--delete-offsets|--remove|--delete-config", "* <delete>"),
      deletes("* --delete"),
      overwrites("* --alter"),
    ],
    reaches: atServer([["bootstrap-server"]]),
  }),
  program({
    names: ["rabbitmqctl"],
    subcommands: [
      deletesQueues("* reset|force_reset|forget_cluster_node|clear_policy", "* <delete>"),
      invalidatesCredentials("* clear_password|clear_permissions"),
      stops("* stop|stop_app|shutdown"),
    ],
  }),
];
