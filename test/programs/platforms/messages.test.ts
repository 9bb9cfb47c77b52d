import { expect, it } from "vitest";
import { judgeLine, verdictOf } from "../../support/judge-line.ts";

it.each([
  ["kubectl -n shop delete deploy web", "kubectl -n shop delete deploy web --dry-run=client"],
  ["terraform destroy -auto-approve -target=a.b", "terraform plan -destroy -target=a.b"],
  ["cd infra && tofu apply -auto-approve", "cd infra && tofu plan"],
  ["aws s3 rm 's3://a/my files' --recursive", "aws s3 rm 's3://a/my files' --recursive --dryrun"],
  ["gpg --delete-secret-keys ABCD", "gpg --delete-secret-keys --dry-run ABCD"],
  ["sudo ufw reset", "sudo ufw --dry-run reset"],
  ["terraform state rm a.b", "terraform state rm -dry-run a.b"],
  ["aws s3 rb s3://a", undefined],
])("suggests a preview for %s", (line, suggestion) => {
  expect(judgeLine(line).suggestion).toBe(suggestion);
});

it.each([
  ["docker volume rm pgdata cache", "Target: pgdata cache."],
  ["kubectl delete ns/shop", "Target: ns/shop."],
  [
    "aws rds delete-db-instance --db-instance-identifier shop --skip-final-snapshot",
    "Target: --db-instance-identifier shop.",
  ],
  ["az storage blob delete --account-key hunter2 -n a.txt", "Target: -n a.txt."],
  ["curl -X DELETE 'https://ana:hunter2@api.example.com/zones/1?key=hunter2'", "Target: api.example.com/zones/1."],
])("names the resource, and no secret, for %s", (line, detail) => {
  expect(judgeLine(line).findings.map((finding) => finding.detail)).toEqual([detail]);
});

it("finds a subcommand behind any number of options", () => {
  expect(verdictOf(`aws ${"--no-paginate ".repeat(5000)}ec2 terminate-instances`)).toBe("ask");
  expect(verdictOf(`kubectl ${"--request-timeout 5 ".repeat(5000)}delete ns shop`)).toBe("ask");
});
