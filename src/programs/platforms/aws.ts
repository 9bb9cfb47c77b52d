import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { changesNothing, deletes, deploys, overwrites, stops } from "../../model/subcommand.ts";
import { statementsOf } from "../code-sources.ts";
import { queries } from "../everyday.ts";
import { behind } from "../operands.ts";
import { printsStore } from "../outputs.ts";
import { invalidatesCredentials, makesPublic } from "../shared-rules.ts";
import { awsAccount, inAccount } from "./cloud-accounts.ts";
import { BUCKET_CLIENT, remoteScripts } from "./elsewhere.ts";

const RESOURCES = words(`cluster db-instance-identifier db-cluster-identifier function-name stack-name
  table-name bucket environment-name`);

/** Every port, or that of a database, of Docker or of a remote desktop. */
const PRIVATE_PORTS = [
  "--protocol=all",
  "--protocol=-1",
  ...["0-65535", 1433, 2375, 3306, 3389, 5432, 6379, 9200, 27017].map((port) => `--port=${port}`),
].join("|");

export default program({
  names: ["aws", "aws2", "awslocal"],
  options: `profile= region= endpoint-url= output= query= color= ca-bundle=
    cli-read-timeout= cli-connect-timeout= acl= exclude= include= cache-control= content-type= ${RESOURCES.join("= ")}=`,
  ...BUCKET_CLIENT,
  ...printsStore(["* configure export-credentials", "* configure get *secret*|*token"], ".aws/credentials"),
  launches: (call) =>
    remoteScripts(behind(call, ["send-command", "execute-command"], "parameters= command="), "parameters", "command"),
  runs: (call) =>
    statementsOf("sql", behind(call, ["execute-statement", "start-query-execution"], "sql= statement= query-string="), [
      "sql",
      "statement",
      "query-string",
    ]),
  reaches: inAccount(awsAccount, RESOURCES),
  isGateway: true,
  subcommands: [
    {
      id: "aws.s3-delete",
      reason: "Deletes stored objects or a whole bucket.",
      commands: `
        * s3 rm => --dryrun
        * s3 sync --delete => --dryrun
        * s3 mv s3:* --recursive => --dryrun
        * s3 rb
        * s3api delete-bucket|delete-object|delete-objects
        except * * * help
        except * --generate-cli-skeleton`,
      matches: [
        "aws s3 rb s3://assets --force",
        "aws --profile prod s3 rm s3://a --recursive",
        "aws s3 sync . s3://a --delete",
      ],
      ignores: ["aws s3 ls s3://delete", "aws s3 rm s3://a/b --dryrun", "aws s3 sync . s3://a", "aws s3 cp rm s3://a"],
    },
    {
      id: "aws.delete",
      reason: "Deletes AWS resources and the data in them.",
      commands: `
        * ec2 terminate-*|delete-*|deregister-*|release-* => --dry-run
        * ec2 <delete> => --dry-run
        * * <delete>
        * kms schedule-key-deletion|disable-key
        * organizations close-account|leave-organization
        * codeartifact dispose-package-versions
        * elasticbeanstalk|workspaces rebuild-*
        * * release-static-ip|release-phone-number|backtrack-db-cluster|reset-graph
        * ec2 cancel-spot-fleet-requests --terminate-instances => --dry-run
        * dynamodb batch-write-item --request-items=*deleterequest*
        * route53 change-resource-record-sets --change-batch=*"delete"*
        except * configure|history|alias
        except * * * help
        except * --generate-cli-skeleton
        except * * delete-tags|remove-tags*
        except * ssm terminate-session
        except * sqs delete-message|delete-message-batch`,
      matches: [
        "aws ec2 terminate-instances --instance-ids i-1",
        "aws --region us-east-1 logs delete-log-group --log-group-name app",
        "aws ecr batch-delete-image --repository-name shop",
        "aws kms schedule-key-deletion --key-id 1",
      ],
      ignores: [
        "aws ec2 terminate-instances --instance-ids i-1 --dry-run",
        "aws rds delete-db-instance help",
        "aws ec2 delete-tags --resources i-1",
        "aws lambda invoke --function-name delete-user out.json",
      ],
    },
    makesPublic(`
      * s3api put-bucket-acl|put-object-acl --acl=public-*|--acl=authenticated-read|--grant-*=*allusers
      * s3api put-bucket-policy --policy=*"allow","principal":"*
      * s3api|s3control put-public-access-block --public-access-block-configuration=*false*
      * ec2 modify-snapshot-attribute|modify-image-attribute --group-names=all|--launch-permission=*group=all* !--operation-type=remove|--launch-permission=remove* => --dry-run
      * ec2 authorize-security-group-ingress --cidr=0.0.0.0/0 ${PRIVATE_PORTS} => --dry-run
      * rds modify-db-snapshot-attribute|modify-db-cluster-snapshot-attribute --values-to-add=all
      * rds|redshift modify-db-instance|modify-cluster --publicly-accessible`),
    invalidatesCredentials(`
      * iam update-access-key|update-service-specific-credential|update-ssh-public-key --status=inactive
      * iam deactivate-mfa-device|reset-service-specific-credential
      * rds modify-db-instance|modify-db-cluster --master-user-password`),
    {
      id: "aws.disable",
      reason: "Stops an AWS service or turns off its protection.",
      commands: `
        * ecs update-service --desired-count=0
        * cloudtrail stop-logging
        * lambda put-function-concurrency --reserved-concurrent-executions=0
        * iam detach-*
        * sns unsubscribe
        * cloudwatch disable-alarm-actions
        * autoscaling set-desired-capacity|update-auto-scaling-group --desired-capacity=0|--max-size=0
        * configservice stop-configuration-recorder
        * securityhub|macie2 disable-security-hub*|disable-macie
        * route53|route53domains disable-hosted-zone-dnssec|disable-domain-auto-renew
        * eks update-nodegroup-config --scaling-config=*desiredsize=0*
        * s3api put-bucket-versioning --versioning-configuration=*suspended`,
      matches: ["aws ecs update-service --service web --desired-count 0", "aws cloudtrail stop-logging --name main"],
      ignores: ["aws ecs update-service --service web --desired-count 2"],
    },
    deletes("* <delete>", "* s3 rb"),
    stops("* * stop-*|disable-*|suspend-*|detach-*|disassociate-*"),
    deploys("* * deploy|create-deployment|update-service|update-function-code|update-stack|execute-change-set"),
    overwrites(`
      * s3 cp|mv|sync * s3://*
      * * update-*|modify-*|put-*|replace-*|restore-*|reset-*|change-*|set-*|rotate-*`),
    changesNothing(`
      * configure|sso|sts
      * s3 --dryrun
      * ec2 --dry-run
      * * * help
      * --generate-cli-skeleton
      * * update-kubeconfig|put-metric-data|put-log-events|put-events|put-record*|stop-query*
      * ssm put-parameter !--overwrite
      * ssm terminate-session
      * cloudformation deploy --no-execute-changeset
      * ecs update-service --force-new-deployment !--task-definition|--desired-count`),
    queries("* sts|s3 get-caller-identity|ls", "profile=", /^s3:\/\//),
  ],
});
