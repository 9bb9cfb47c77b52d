/** Programs, languages and products. */
const PRODUCTS = `
acme alpine amazonaws ansible apache argocd artisan aws azure basename brew btrfs bun bunzip2 busybox bzip2
cargo cassandra cdk ceph certbot chattr chgrp chmod chown chpasswd chromium chroot clang claude clickhouse clippy cloudflare
cloudformation cloudfront cmake conda copilot cqlsh cron crontab cryptsetup ctl curl debian deno dirname django dnf
docker doctl dotnet dpkg dropdb dynamodb ec2 egrep elasticsearch eslint fdisk fedora ffmpeg fgrep firebase firefox
firestore flask flatpak flyctl fsck gcloud gem gfortran git github gitlab golang golangci google gpg gradle grafana
graphql grep grub gsutil gunzip gzip helm heroku hexdump htop ifconfig iptables ipython java jenkins journalctl jq
jupyter k3d k3s k8s kafka keytool killall kinesis kube kubectl kubernetes kustomize laravel linux lodash lsblk lsof
lua macos magick mariadb matplotlib maven md5sum minikube minio mkdir mkfs mktemp mogrify mongo mongodb mongosh mssql
mysql mysqladmin mysqldump nano nc neo4j netlify netstat nftables nginx nix nmap nmcli nohup npm npx numpy openssl
oracle pacman pandas pandoc passwd pathlib perl pg pgrep php ping pip pip3 pkill playwright pnpm podman postgres
postgresql prettier printenv printf prisma prometheus psql psycopg2 pubsub pulumi pylint pytest python2 python3
pytorch rabbitmq rake rclone readlink realpath redis restic rimraf ripgrep rmdir route53 rspec rsync ruby rustfmt
rustup s3api scipy scp secretsmanager secondlook sed sftp sh sha1sum sha256sum sha512sum shellcheck shred shutil
sklearn socat solr sphinx sqlite sqlite3 ssh sshd sshpass stripe sudo supabase swarm sysctl syslog systemctl
systemd tar tee tensorflow terraform tmux tofu ubuntu ufw umount uname uniq unlink unzip uptime useradd userdel
usermod uv vagrant vault vercel vim vitest webpack wget whoami wipefs wrangler xargs yarn yum zcat zfs zip
zpool zsh`;

/** Formats, protocols and places on a disk. */
const FORMATS = `
aarch64 aes256 amd64 api arm64 ascii base64 bashrc cdrom cfg crlf com conf cpp css csv db dev dist dns dockerfile e2e
ed25519 env etc ext ext2 ext3 ext4 fstab gitignore gnupg gopath gz htdocs html http https i18n inet ini io ipv4 ipv6
iso jdbc jpeg jpg js json jsonl lib localhost m4a makefile md md5 mnt mp3 mp4 netrc ntfs nvmrc oauth2 org pam parquet
pdf pem pgdata pgpass pkg png posix proc py qcow2 rb readme rsa sbin sha1 sha256 sha512 smtp sql src srv ssl sudoers
svg sys tcp tfplan tfstate tfvars tgz tls tmp toml ts txt udp unix urandom uri url usr utf8 uuid var venv vfat vm webp
www x509 xml yaml yml zshrc`;

/** Words of options, code and operations. */
const JARGON = `
abspath addon addr admin ami analytics annotation app arg argv artifact async attr audit auth auto autoremove backend
backfill backup bearer bool builder cache cascade cert changelog checkout cleanup cli cmd config configmap conn const
credential ctx daemon dashboard dataset datetime deactivate decommission decorator decrypt def demo dependencies
dependency deploy deployment deprecate deps deregister desc descriptor dest dict diff dir distclean doc docstring
doesn downgrade download dtype elif email encrypt endif endpoint enum enumerate eof esac eval evict exec execdir expr
expunge filename filesystem firewall firmware fixture flushall flushdb foo foreach frontend func getattr getcwd glob hasattr
helper hostname hotfix iname indices infra ingress init inode installer int invoice isinstance iter iterator keygen
keyring keystore keyvault kwargs lambda lease legacy lifecycle lint logfile login logout lookup makemigrations
manifest max maxdepth meta metadata middleware min mindepth misc mmin mtime namespace nightly nuke num obj offline
online orphan overwrite param parser passphrase payload perm pid plugin pod poweroff pragma print0 prod prop proxy
prune pwd queryset readonly rebase reboot redacted ref reflog regex regexp registry rekey repl replica repo repository
repr resize revoke rmtree rollback rollout router ruleset runner runserver runtime sandbox sanitize schema selector
setup shortlog shrink signup snapshot spec staging standby stash stat statefulset stderr stdin stdout str submodule subnet
subprocess symlink sync sysadmin teardown telemetry temp template tenant thumbnail tier timeout timestamp todo
traceback tracker tuple typecheck uncordon uninstall unittest unpushed unreachable unreviewed untracked upload
upstream username util utils validate verbosity vpc web webhook website widget wifi wiki workflow workspace worktree
yank`;

/** What a list of common English words lacks. */
export const TECHNICAL_WORDS = PRODUCTS + FORMATS + JARGON;

/** Words that may carry a number: `file1`, `web02`. Not those that passwords are made of, such as `admin` or `pass`. */
export const COUNTED_THINGS = `
api app arg argument backup branch cache cluster col column command container data db dev dir directory disk east eth
example expr field file folder group host image input item line live loop md name node north option out output package
part path pattern pod port prd prod production ram region replica result server shard source south sr src stage
staging table test text tty value var vg vm vol web west wlan worker`;

/** What may follow a number. */
export const UNITS =
  "b c k m g t kb mb gb tb ki mi gi ti kib mib gib tib s ms min h d w y p px pt bit am pm st nd rd th x";
