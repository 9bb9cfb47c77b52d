import { table } from "./table.ts";

export const awsRules = table("aws aws2 awslocal", "endpoint-url= query= exclude= include=", () => [
  {
    id: "aws.s3-delete",
    reason: "Deletes stored objects or a whole bucket.",
    commands: `
      * s3 rm => --dryrun
      * s3 sync --delete => --dryrun
      * s3 mv s3:* --recursive => --dryrun
      * s3 rb
      * s3api delete-bucket|delete-object|delete-objects`,
    except: "* * * help",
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
      * * <delete>
      * kms schedule-key-deletion|disable-key
      * organizations close-account|leave-organization
      * codeartifact dispose-package-versions
      * elasticbeanstalk|workspaces rebuild-*
      * * release-static-ip|release-phone-number|backtrack-db-cluster|reset-graph
      * ec2 cancel-spot-fleet-requests --terminate-instances => --dry-run
      * dynamodb batch-write-item --request-items=*deleterequest*
      * route53 change-resource-record-sets --change-batch=*"delete"*`,
    except: `
      * configure|history|alias
      * * * help
      * * delete-tags|remove-tags*
      * sqs delete-message|delete-message-batch`,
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
]);

export const googleCloudRules = table("gcloud gsutil bq cbt", "zone= account= m", () => [
  {
    id: "gcloud.storage-delete",
    reason: "Deletes stored objects or a whole bucket.",
    commands: `
      gsutil rm|rb|del|delete|remove|deletebucket|removebucket
      gsutil rsync -d !-n
      gcloud storage rm
      gcloud storage batch-operations jobs create --delete-object => --dry-run
      gcloud storage rsync --delete-unmatched-destination-objects => --dry-run`,
    matches: ["gsutil -m rm -r gs://assets", "gsutil rsync -rd . gs://a", "gcloud storage rm -r gs://a"],
    ignores: ["gsutil ls gs://rm", "gsutil rsync -dn . gs://a", "gsutil cp rm gs://a"],
  },
  {
    id: "gcloud.delete",
    reason: "Deletes Google Cloud resources and their data.",
    commands: `
      gcloud alpha|beta * <delete>
      gcloud * <delete>
      gcloud logging logs delete
      gcloud services disable
      gcloud ... projects unlink
      gcloud ... remove-iam-policy-binding|reimage|recreate-instances
      gcloud ... record-sets import --delete-all-existing
      gcloud ... versions|service-accounts disable
      gcloud redis instances import
      gcloud ... subscriptions seek
      gcloud ... resize --num-nodes=0|--size=0
      gcloud container images untag
      gcloud sql backups restore
      gcloud ... url-maps invalidate-cdn-cache
      bq rm|truncate
      bq load|query --replace
      cbt delete*`,
    except: `
      gcloud config|components|auth|topic|help|emulators
      gcloud ... remove-labels|remove-tags|remove-metadata
      gcloud ... record-sets transaction`,
    matches: [
      "gcloud compute instances delete web",
      "gcloud --project a beta run services delete web",
      "bq rm -r -f shop",
    ],
    ignores: [
      "gcloud components remove kubectl",
      "gcloud config configurations delete old",
      "gcloud compute ssh delete",
    ],
  },
]);

export const azureRules = table("az azcopy", "n|name= g|resource-group= subscription= o|output= query=", () => [
  {
    id: "azure.delete",
    reason: "Deletes Azure resources and the data in them.",
    commands: `
      az * <delete>
      az deployment|stack* sub delete
      az functionapp|policy|load|iot scale|set-definition|test|du ... delete
      az ... rewrite-rule|query-pack set|query delete
      az ... reimage
      az storage message clear
      az account subscription cancel
      az ad app|sp credential reset !--append
      az deployment * create --mode=complete !-w|-c|--confirm-with-what-if => --what-if
      az backup protection disable --delete-backup-data
      az storage blob sync
      az acr repository untag
      azcopy remove|rm => --dry-run
      azcopy sync --delete-destination => --dry-run`,
    except: `
      az extension|config|cache|bicep|tag|alias|cloud|find|rest
      az storage *-rm exists|restore|snapshot|stats|migrate-vlw
      az backup protection disable --delete-backup-data=false
      azcopy sync --delete-destination=false`,
    matches: ["az group delete -n shop --yes", "az keyvault secret purge --name db", "azcopy rm https://a.example/b"],
    ignores: ["az group show -n delete", "az extension remove -n ml", "az keyvault list-deleted", "azcopy jobs rm 1"],
  },
]);

export const otherCloudRules = table(
  `doctl hcloud linode-cli linode lin vultr-cli vultr scw civo exo upctl oci ibmcloud bx aliyun tccli yc ovhai
  ovhcloud ionosctl stackit metal openstack nova cinder neutron glance heat manila cmk cloudmonkey govc maas triton
  gscloud nebius crusoe runpodctl vastai sky m365 gam pac ucloud jdc bce ncloud sacloud usacloud cherryctl lsh
  pnapctl gcore-cli cloudscale octavia designate magnum trove barbican slcli mgc ray anyscale dstack pcluster
  earthengine`,
  "",
  () => [
    {
      id: "cloud.delete",
      reason: "Deletes cloud resources and the data in them.",
      commands: `
        * <delete>
        doctl * * d *
        doctl apps|app|a d *
        doctl registry garbage-collection|gc start
        doctl compute droplet-action rebuild|restore
        hcloud|openstack|linode-cli server|linodes rebuild
        linode*|lin linodes backup-restore|backups-cancel
        linode*|lin obj rb
        vultr* instance|bare-metal reinstall|restore
        exo compute instance reset
        nova rebuild
        openstack volume backup restore --force
        ibmcloud|bx ... *-delete|*-rm
        ibmcloud|bx ks|oc worker reload|replace
        sky|ray down`,
      except: `
        * ... remove-label|remove-tag
        doctl ... kubeconfig
        doctl auth
        ray job|submit|rsync*`,
      matches: [
        "doctl compute droplet delete web",
        "hcloud server delete web",
        "aliyun ecs DeleteInstance --InstanceId 1",
      ],
      ignores: ["hcloud context delete old", "doctl compute droplet list", "openstack server show delete"],
    },
  ],
);
