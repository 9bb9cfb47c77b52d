import { family } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";

const pipelineRules = family(
  `circleci travis drone woodpecker-cli bk buildkite-agent tkn jenkins-cli jenkins-jobs jcli gitlab-runner sem codefresh
  harness octopus octo spacectl tfx awx tower-cli`,
  () =>
    table({
      id: "ci.delete",
      reason: "Deletes pipelines, runners or their secrets.",
      commands: `
        circleci context delete|remove-secret
        gitlab-runner verify --delete
        travis env unset|clear
        jenkins-cli clear-queue
        * <delete>`,
      except: "sem rm|rmdir|truncate",
      matches: ["circleci context delete github acme prod", "tkn pipeline delete build"],
      ignores: ["circleci config validate", "tkn pipeline start delete"],
    }),
);

const jenkinsRules = family("java", () =>
  table({
    id: "ci.jenkins-delete",
    reason: "Deletes Jenkins jobs, builds, nodes or credentials.",
    commands: "java *jenkins-cli.jar ... delete-*|clear-queue",
    matches: ["java -jar jenkins-cli.jar -s https://ci.example.com delete-job shop"],
    ignores: ["java -jar app.jar delete-job", "java -jar jenkins-cli.jar list-jobs"],
  }),
);

const monitoringRules = family(
  `datadog-ci dog dogshell pup newrelic grafanactl grr gcx mimirtool cortextool logcli sentry-cli sentry pd splunk
  zabbix-cli checkly monaco opsgenie sloctl chronoctl axiom cronitor gdg sensuctl icingacli`,
  () =>
    table({
      id: "monitoring.delete",
      reason: "Deletes monitors, dashboards or recorded data.",
      commands: `
        splunk clean
        gdg ... clear
        * <delete>`,
      matches: ["dog monitor delete 12", "splunk clean eventdata -index main", "sentry-cli releases delete 1.0"],
      ignores: ["splunk search delete", "sentry-cli releases list"],
    }),
);

const businessRules = family(
  `stripe paddle braintree square chargebee ldcli unleash flipt flagsmith configcat siggy split dvc
  growthbook twilio sendgrid mailgun postmark resend postsuper doveadm exim zmprov jira linear slack mailman rmlist
  imapsync`,
  () =>
    table(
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
      {
        id: "flags.delete",
        reason: "Deletes feature flags that running code may read.",
        commands: `
          ldcli|unleash|flipt|flagsmith|configcat|siggy|growthbook <delete>
          split splits|segments|environments|workspaces|traffic-types delete|kill
          dvc features|variables|environments delete
          ldcli flags archive
          flipt import --drop`,
        matches: ["ldcli flags delete --project shop --flag checkout", "configcat flag rm -i 1"],
        ignores: ["ldcli flags list"],
      },
      {
        id: "messaging.delete",
        reason: "Deletes mail, messages or the means to send them.",
        commands: `
          postsuper -d
          exim --Mrm
          rmlist *
          imapsync --delete1|--delete2|--delete2folders => --dry
          zmprov da|dd|deleteaccount|deletedomain
          twilio|sendgrid|mailgun|postmark|resend|doveadm|slack|mailman <delete>`,
        except: "doveadm auth",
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
    ),
);

export default [businessRules, jenkinsRules, monitoringRules, pipelineRules];
