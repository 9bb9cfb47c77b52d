import { family } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";
import { INVALIDATES_CREDENTIALS, LOCKS_OUT, MAKES_PUBLIC } from "./kinds.ts";

const credentialRules = family(
  `heroku doctl wp aws-vault vault bao rabbitmqctl elasticsearch-reset-password elasticsearch-setup-passwords
  elasticsearch-users kadmin kadmin.local fido2-token nitropy trezorctl yubico-piv-tool ykpersonalize pkcs15-init tpm2
  solana-keygen ipfs neon neonctl linode-cli pscale k3s gitlab-rake occ`,
  () =>
    table({
      ...INVALIDATES_CREDENTIALS,
      commands: `
        heroku pg:credentials:rotate|authorizations:rotate
        heroku redis:credentials --reset
        doctl databases|database|db|d user|u reset|rs
        wp config shuffle-salts
        wp user reset-password
        aws-vault remove|rm !--sessions-only|-s
        vault|bao operator rekey !--status|--cancel
        vault|bao write */rotate-root*
        rabbitmqctl clear_password|clear_permissions
        elasticsearch-reset-password|elasticsearch-setup-passwords
        elasticsearch-users userdel
        kadmin|kadmin.local delprinc|delete_principal
        fido2-token -R
        nitropy ... factory-reset|reset
        trezorctl ... wipe|wipe-device
        yubico-piv-tool -a=reset|--action=reset
        ykpersonalize -z
        pkcs15-init -E|--erase-card
        tpm2 clear
        solana-keygen new|recover --force|-f
        ipfs key rm|rotate
        neon|neonctl roles reset-password
        linode-cli databases *-creds-reset
        pscale role reset*
        k3s token|certificate rotate|rotate-ca
        gitlab-rake gitlab:two_factor:disable_for_all_users
        occ encryption:decrypt-all|encryption:recreate-master-key`,
    }),
);

const exposureRules = family(
  "mc mcli s3cmd b2 backblaze-b2 rclone ossutil npm pnpm hf huggingface-cli glab xhost",
  () =>
    table({
      ...MAKES_PUBLIC,
      commands: `
        mc|mcli anonymous|policy set public|download|upload
        s3cmd setacl --acl-public|-P => --dry-run|-n
        b2|backblaze-b2 update-bucket ... allpublic
        b2|backblaze-b2 bucket update ... allpublic
        rclone link !--unlink
        ossutil set-acl * public-*
        npm|pnpm access public
        npm|pnpm access set status=public
        hf|huggingface-cli repo|repos settings --private=false|--public
        glab repo update --visibility=public
        xhost + $`,
    }),
);

const lockOutRules = family(
  "chsh chage dseditgroup realm ipa-client-install pam-auth-update systemd-firstboot tailscale wg-quick zerotier-cli nmcli ip rfkill",
  () =>
    table(
      {
        ...LOCKS_OUT,
        commands: `
          chsh $ --shell=*nologin|--shell=*false
          chsh root --shell=*nologin|--shell=*false
          chage root -E=0|--expiredate=0
          dseditgroup ... admin -d
          realm leave
          ipa-client-install --uninstall
          pam-auth-update --remove|--disable
          systemd-firstboot --reset|--delete-root-password`,
      },
      {
        ...LOCKS_OUT,
        // At one's own desk these are everyday commands.
        commands: `
          tailscale down|logout
          wg-quick down
          zerotier-cli leave
          nmcli c|con|connection down|delete
          nmcli d|dev|device disconnect|down
          ip a|addr|address d|del|delete
          rfkill block`,
        when: ({ invocation }) => invocation.machine === "remote",
      },
    ),
);

export default [credentialRules, exposureRules, lockOutRules];
