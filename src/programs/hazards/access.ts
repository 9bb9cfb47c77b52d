import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { invalidatesCredentials, locksOut, locksOutRemotely, makesPublic } from "../shared-rules.ts";

export default [
  program({
    names: words(`elasticsearch-reset-password elasticsearch-setup-passwords elasticsearch-users kadmin kadmin.local
      fido2-token nitropy trezorctl yubico-piv-tool ykpersonalize pkcs15-init tpm2 solana-keygen ipfs`),
    subcommands: [
      invalidatesCredentials(`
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
        ipfs key rm|rotate`),
    ],
  }),
  program({ names: ["xhost"], subcommands: [makesPublic("* + $")] }),
  program({
    names: words(`chage dseditgroup realm ipa-client-install pam-auth-update systemd-firstboot wg-quick
      zerotier-cli rfkill`),
    subcommands: [
      locksOut(`
        chage root -E=0|--expiredate=0
        dseditgroup ... admin -d
        realm leave
        ipa-client-install --uninstall
        pam-auth-update --remove|--disable
        systemd-firstboot --reset|--delete-root-password`),
      locksOutRemotely("wg-quick down", "zerotier-cli leave", "rfkill block"),
    ],
  }),
];
