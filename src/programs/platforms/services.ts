import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { sharedRule } from "../../model/subcommand.ts";
import { stopsEverything } from "../shared-rules.ts";

export const deletesFlags = sharedRule({
  id: "flags.delete",
  reason: "Deletes feature flags that running code may read.",
  matches: ["ldcli flags delete --project shop --flag checkout", "configcat flag rm -i 1"],
  ignores: ["ldcli flags list"],
});

const deletesPipelines = sharedRule({
  id: "ci.delete",
  reason: "Deletes pipelines, runners or their secrets.",
  matches: ["circleci context delete github acme prod", "tkn pipeline delete build"],
  ignores: ["circleci config validate", "tkn pipeline start delete"],
});

export default [
  program({
    names: words(`circleci travis drone woodpecker-cli bk buildkite-agent tkn jenkins-jobs jcli gitlab-runner sem
      codefresh harness octopus octo spacectl tfx awx tower-cli`),
    subcommands: [
      deletesPipelines(`
        circleci context delete|remove-secret
        gitlab-runner verify --delete
        travis env unset|clear
        * <delete>
        except sem rm|rmdir|truncate`),
    ],
  }),
  program({
    names: words(`datadog-ci dog dogshell pup newrelic grafanactl grr gcx mimirtool cortextool logcli sentry-cli
      sentry pd splunk zabbix-cli checkly monaco opsgenie sloctl chronoctl axiom cronitor gdg sensuctl icingacli`),
    subcommands: [
      {
        id: "monitoring.delete",
        reason: "Deletes monitors, dashboards or recorded data.",
        commands: ["splunk clean", "gdg ... clear", "* <delete>"],
        matches: ["dog monitor delete 12", "splunk clean eventdata -index main", "sentry-cli releases delete 1.0"],
        ignores: ["splunk search delete", "sentry-cli releases list"],
      },
    ],
  }),
  program({
    names: words(`stripe paddle braintree square chargebee ldcli unleash flipt flagsmith configcat siggy split
      growthbook twilio sendgrid mailgun postmark resend postsuper doveadm exim zmprov jira linear slack mailman
      rmlist imapsync`),
    subcommands: [
      {
        id: "payments.delete",
        reason: "Deletes payment records, or moves or stops money.",
        commands: `
          stripe|paddle|braintree|square|chargebee <delete>
          stripe subscriptions|subscription_schedules|payouts|payment_intents cancel
          stripe post */cancel|*/void
          stripe refunds|payouts|transfers create --live
          stripe invoices void_invoice`,
        matches: [
          "stripe customers delete cus_1",
          "stripe delete /v1/products/prod_1",
          "stripe subscriptions cancel sub_1",
        ],
        ignores: ["stripe trigger customer.deleted", "stripe listen"],
      },
      deletesFlags(`
        ldcli|unleash|flipt|flagsmith|configcat|siggy|growthbook <delete>
        split splits|segments|environments|workspaces|traffic-types delete|kill
        ldcli flags archive
        flipt import --drop`),
      {
        id: "messaging.delete",
        reason: "Deletes mail, messages or the means to send them.",
        commands: `
          postsuper -d
          exim --Mrm
          rmlist *
          imapsync --delete1|--delete2|--delete2folders => --dry
          zmprov da|dd|deleteaccount|deletedomain
          twilio|sendgrid|mailgun|postmark|resend|doveadm|slack|mailman <delete>
          except doveadm auth`,
        matches: [
          "postsuper -d ALL",
          "doveadm expunge -u ana mailbox INBOX all",
          "twilio api:core:messages:remove --sid 1",
        ],
        ignores: ["postsuper -r ALL", "doveadm auth cache flush"],
      },
      {
        id: "tracker.delete",
        reason: "Deletes issues or projects from the tracker.",
        commands: "jira|linear <delete>",
        matches: ["jira issue delete SHOP-1"],
        ignores: ["jira issue create -s delete"],
      },
    ],
  }),
  program({
    names: ["jenkins-cli"],
    subcommands: [deletesPipelines("* clear-queue", "* <delete>"), stopsEverything("* shutdown|safe-shutdown")],
  }),
];
