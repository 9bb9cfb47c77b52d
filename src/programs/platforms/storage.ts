import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { sharedRule } from "../../model/subcommand.ts";
import { OTHER_INTERPRETER } from "../languages/interpreters.ts";
import { makesPublic } from "../shared-rules.ts";
import { BUCKET_CLIENT } from "./elsewhere.ts";

const deletesBySync = sharedRule({
  id: "storage.sync-delete",
  isRoutineInScripts: true,
  reason: "Deletes whatever the source lacks at the destination.",
  advice: "A dry run lists it.",
  matches: ["rclone sync photos remote:photos", "mc mirror --remove a prod/a", "s3cmd sync --delete-removed a s3://a"],
  ignores: ["rclone copy photos remote:photos", "rclone -n sync a remote:a", "mc mirror a prod/a"],
});

const deletesStored = sharedRule({
  id: "storage.delete",
  reason: "Deletes stored data, or the storage that holds it.",
  matches: ["rclone purge remote:photos", "mc rb --force prod/a", "ceph osd pool delete a", "hdfs dfs -rm -r /data"],
  ignores: ["rclone config delete old", "rclone -n delete remote:a", "mc alias rm old", "hdfs dfs -ls /", "mc"],
});

export const deletesBackups = sharedRule({
  id: "backups.delete",
  reason: "Deletes backups, or the keys that open them.",
  matches: [
    "restic -r /srv/repo forget --keep-last 1 --prune",
    "borg delete repo::monday",
    "velero backup delete daily",
  ],
  ignores: ["restic snapshots", "borg prune -n --keep-daily 7 repo", "wal-g delete retain 5", "restic backup delete"],
});

export default [
  program({
    names: words(`s4cmd s5cmd ossutil64 coscli coscmd obsutil qshell uplink tigris ceph cephadm ceph-volume rados
      rbd radosgw-admin gluster juicefs linstor hdfs hadoop ozone alluxio dbxcli gdrive skicka mega-rm megarm ia
      garage gfal-rm rucio globus`),
    subcommands: [
      deletesBySync(`
        s5cmd ^ sync --delete => --dry-run
        s4cmd sync --delete|--delete-removed => --dry-run|--dryRun
        ossutil*|coscli sync --delete`),
      deletesStored(`
        s4cmd|s5cmd|ossutil*|coscli|uplink rb
        rados rmpool|rmsnap|rollback
        ceph --yes-i-really-mean-it|--yes-i-really-really-mean-it
        rbd snap rollback|revert
        ceph-volume lvm zap
        ceph orch device zap
        hdfs|hadoop|ozone dfs|fs --rm|--rmr|--expunge
        hdfs|hadoop namenode --format
        mega-rm|megarm *
        gfal-rm * => --dry-run
        s4cmd <delete> => --dry-run|-n
        s5cmd ^ <delete> => --dry-run
        globus|ia <delete> => --dry-run
        * <delete>
        except ceph osd safe-to-destroy`),
    ],
  }),
  program({
    names: words(`autorestic borg borgmatic kopia duplicity duplicacy duplicati-cli rdiff-backup bup bupstash
      tarsnap kanctl pgbackrest barman wal-g wal-e pbm medusa clickhouse-backup proxmox-backup-client
      proxmox-backup-manager plakar pg_probackup knoxite barman-cloud-backup-delete btrbk duply backintime
      rusnapshot amrmtape pg_archivecleanup`),
    subcommands: [
      deletesBackups(`
        autorestic forget|prune => --dry-run|-n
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
        barman-cloud-backup-delete * => --dry-run
        pgbackrest expire => --dry-run
        proxmox-backup-client forget
        proxmox-backup-client snapshot|group forget
        borg|borgmatic|btrbk <delete> => --dry-run|-n
        duplicacy|tarsnap|pg_probackup|pbm <delete> => --dry-run
        * <delete>
        except autorestic|duplicacy backup|tag|dump|mount
        except borg extract|mount
        except duplicity|duply !--force
        except wal-g|wal-e !--confirm
        except duplicacy -d`),
    ],
  }),
  program({
    names: ["rclone"],
    options:
      "n|dry-run i|interactive v|verbose P|progress c|checksum u|update l|links fast-list config= exclude= include= f|filter= backup-dir=",
    ...BUCKET_CLIENT,
    subcommands: [
      deletesBySync("* sync|bisync !-i|--backup-dir => --dry-run"),
      deletesStored(`
        * delete|deletefile|purge|cleanup|dedupe|move !-i => --dry-run
        * backend cleanup|cleanup-hidden => --dry-run|-n
        * rc operations/purge|operations/delete*|sync/sync
        * <delete> => --dry-run|-n
        except * -i
        except * rmdir|rmdirs|ls*|size|ncdu|about|*sum|copy*
        except * dedupe --dedupe-mode=list`),
      makesPublic("* link !--unlink"),
    ],
  }),
  program({
    names: ["restic", "rustic", "resticprofile"],
    options: "r|repo= p|password-file= o|option= n|dry-run v|verbose=?",
    subcommands: [
      {
        id: "backups.restore-delete",
        reason: "Deletes whatever the backup lacks at the destination.",
        commands: "* restore --delete => --dry-run",
        matches: ["restic restore latest --target /srv --delete"],
        ignores: ["restic restore latest --target /srv"],
      },
      deletesBackups(`
        * forget|prune => --dry-run|-n
        restic|rustic rewrite --forget => --dry-run|-n
        restic|rustic unlock --remove-all
        restic|rustic repair snapshots --forget|--delete => --dry-run|-n
        * <delete> => --dry-run|-n
        except * backup|tag|dump|mount`),
    ],
  }),
  program({
    names: ["s3cmd", "mc", "mcli", "b2", "backblaze-b2", "ossutil"],
    subcommands: [
      deletesBySync(`
        s3cmd sync --delete-removed => --dry-run|-n
        b2|backblaze-b2 sync --delete|--delete-removed => --dry-run|--dryRun
        ossutil* sync --delete
        mc|mcli mirror --remove => --dry-run`),
      deletesStored(`
        s3cmd|mc|mcli|ossutil* rb
        s3cmd delpolicy|cfdelete
        s3cmd expire --expiry-days|--expiry-date
        s3cmd <delete> => --dry-run|-n
        mc|mcli|b2|backblaze-b2 <delete> => --dry-run
        * <delete>
        except s3cmd --dry-run|-n`),
      makesPublic(`
        mc|mcli anonymous|policy set public|download|upload
        s3cmd setacl --acl-public|-P => --dry-run|-n
        b2|backblaze-b2 update-bucket ... allpublic
        b2|backblaze-b2 bucket update ... allpublic
        ossutil set-acl * public-*`),
    ],
  }),
  // OpenStack's storage client, and Apple's language.
  program({
    names: ["swift"],
    ...OTHER_INTERPRETER,
    subcommands: [deletesStored("* <delete>", "except * package|sdk|build|format")],
  }),
];
