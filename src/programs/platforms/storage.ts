import { family, program } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";
import { BUCKET_CLIENT } from "./elsewhere.ts";

const objectStorageRules = family(
  `rclone s3cmd s4cmd s5cmd mc mcli b2 backblaze-b2 swift ossutil ossutil64 coscli coscmd obsutil qshell uplink
  tigris ceph cephadm ceph-volume rados rbd radosgw-admin gluster juicefs linstor hdfs hadoop ozone alluxio dbxcli
  gdrive skicka mega-rm megarm ia garage gfal-rm rucio globus`,
  () =>
    table(
      {
        id: "storage.sync-delete",
        isRoutineInScripts: true,
        reason: "Deletes whatever the source lacks at the destination.",
        advice: "A dry run lists it.",
        commands: `
          rclone sync|bisync !-i|--backup-dir => --dry-run
          s3cmd sync --delete-removed => --dry-run|-n
          s5cmd ^ sync --delete => --dry-run
          s4cmd|b2|backblaze-b2 sync --delete|--delete-removed => --dry-run|--dryRun
          ossutil*|coscli sync --delete
          mc|mcli mirror --remove => --dry-run`,
        matches: [
          "rclone sync photos remote:photos",
          "mc mirror --remove a prod/a",
          "s3cmd sync --delete-removed a s3://a",
        ],
        ignores: ["rclone copy photos remote:photos", "rclone -n sync a remote:a", "mc mirror a prod/a"],
      },
      {
        id: "storage.delete",
        reason: "Deletes stored data, or the storage that holds it.",
        commands: `
          rclone delete|deletefile|purge|cleanup|dedupe|move !-i => --dry-run
          rclone backend cleanup|cleanup-hidden => --dry-run|-n
          s3cmd|s4cmd|s5cmd|mc|mcli|ossutil*|coscli|uplink rb
          rados rmpool|rmsnap|rollback
          ceph --yes-i-really-mean-it|--yes-i-really-really-mean-it
          rbd snap rollback|revert
          s3cmd delpolicy|cfdelete
          s3cmd expire --expiry-days|--expiry-date
          rclone rc operations/purge|operations/delete*|sync/sync
          ceph-volume lvm zap
          ceph orch device zap
          hdfs|hadoop|ozone dfs|fs --rm|--rmr|--expunge
          hdfs|hadoop namenode --format
          mega-rm|megarm *
          gfal-rm * => --dry-run
          rclone|s3cmd|s4cmd <delete> => --dry-run|-n
          s5cmd ^ <delete> => --dry-run
          mc|mcli|b2|backblaze-b2|globus|ia <delete> => --dry-run
          * <delete>`,
        except: `
          rclone -i
          rclone rmdir|rmdirs|ls*|size|ncdu|about|*sum|copy*
          s3cmd --dry-run|-n
          ceph osd safe-to-destroy
          swift package|sdk|build|format
          rclone dedupe --dedupe-mode=list`,
        matches: [
          "rclone purge remote:photos",
          "mc rb --force prod/a",
          "ceph osd pool delete a",
          "hdfs dfs -rm -r /data",
        ],
        ignores: ["rclone config delete old", "rclone -n delete remote:a", "mc alias rm old", "hdfs dfs -ls /", "mc"],
      },
    ),
);

const backupRules = family(
  `restic rustic autorestic resticprofile borg borgmatic kopia duplicity duplicacy duplicati-cli rdiff-backup bup
  bupstash tarsnap velero kanctl pgbackrest barman wal-g wal-e pbm medusa clickhouse-backup proxmox-backup-client
  proxmox-backup-manager plakar pg_probackup knoxite barman-cloud-backup-delete btrbk duply backintime rusnapshot
  amrmtape pg_archivecleanup`,
  () =>
    table(
      {
        id: "backups.restore-delete",
        reason: "Deletes whatever the backup lacks at the destination.",
        commands: "restic|rustic|resticprofile restore --delete => --dry-run",
        matches: ["restic restore latest --target /srv --delete"],
        ignores: ["restic restore latest --target /srv"],
      },
      {
        id: "backups.delete",
        reason: "Deletes backups, or the keys that open them.",
        commands: `
          restic|rustic|resticprofile|autorestic forget|prune => --dry-run|-n
          restic|rustic rewrite --forget => --dry-run|-n
          restic|rustic unlock --remove-all
          restic|rustic repair snapshots --forget|--delete => --dry-run|-n
          borg|borgmatic check --repair
          borg|borgmatic delete|prune|recreate => --dry-run|-n
          borg|borgmatic compact|rdelete|break-lock
          kopia snapshot expire --delete
          kopia maintenance run --safety=none
          duplicity remove-*|cleanup --force => --dry-run
          rdiff-backup --remove-older-than
          tarsnap -d|--nuke
          rusnapshot --del|--delete|--clean
          pg_archivecleanup * * => --dry-run|-n
          amrmtape * !-n
          velero uninstall
          barman-cloud-backup-delete * => --dry-run
          pgbackrest expire => --dry-run
          proxmox-backup-client forget
          proxmox-backup-client snapshot|group forget
          restic|rustic|resticprofile|borg|borgmatic|btrbk <delete> => --dry-run|-n
          duplicacy|tarsnap|pg_probackup|pbm <delete> => --dry-run
          * <delete>`,
        except: `
          restic|rustic|resticprofile|autorestic|duplicacy backup|tag|dump|mount
          borg extract|mount
          duplicity|duply !--force
          wal-g|wal-e !--confirm
          duplicacy -d`,
        matches: [
          "restic -r /srv/repo forget --keep-last 1 --prune",
          "borg delete repo::monday",
          "velero backup delete daily",
        ],
        ignores: [
          "restic snapshots",
          "borg prune -n --keep-daily 7 repo",
          "wal-g delete retain 5",
          "restic backup delete",
        ],
      },
    ),
);

const storageTools = [
  program({
    names: ["rclone"],
    options:
      "n|dry-run i|interactive v|verbose P|progress c|checksum u|update l|links fast-list config= exclude= include= f|filter= backup-dir=",
    ...BUCKET_CLIENT,
  }),
  program({ names: ["restic", "rustic"], options: "r|repo= p|password-file= o|option= n|dry-run v|verbose=?" }),
];

export default [backupRules, objectStorageRules, ...storageTools];
