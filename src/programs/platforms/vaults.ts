import { family } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";

export default [
  family(
    `vault bao op bw bws lpass doppler infisical chamber credstash berglas akeyless conjur keeper ksm pass gopass
  passage keepassxc-cli rbw dcli ykman step certbot acme.sh boundary okta auth0 kcadm.sh kcadm ory ipa samba-tool
  ldapdelete kanidm vlt hcp teller dsv passbolt phase safe secrethub k8sec security secret-tool keytool clerk
  easyrsa pkcs11-tool softhsm2-util tpm2_clear kdb5_util kratos fga`,
    () =>
      table(
        {
          id: "vault.delete",
          reason: "Deletes or revokes secrets, keys or their store.",
          commands: `
          vault|bao secrets|auth|audit disable
          vault|bao operator seal
          vault|bao seal
          vault|bao plugin deregister
          vault|bao operator raft snapshot restore
          doppler configs delete
          ykman * reset
          secret-tool clear
          keytool --delete
          pkcs11-tool|softhsm2-util --delete-object|--delete-token
          pkcs11-tool --init-token
          tpm2_clear
          acme.sh --revoke|--remove|--deactivate-account
          * <delete>`,
          except: `
          boundary|okta|auth0|kcadm*|ory|ipa|samba-tool|ldapdelete|kanidm|clerk|kratos|fga
          op account|signout
          vault|bao --output-curl-string|--output-policy
          pass|gopass|passage git|otp|*-*`,
          matches: [
            "vault kv destroy -versions=1 secret/db",
            "vault secrets disable kv",
            "op item delete db",
            "pass rm -r work",
          ],
          ignores: [
            "vault kv get secret/delete",
            "vault kv undelete -versions=1 secret/db",
            "pass show delete",
            "op account forget a",
          ],
        },
        {
          id: "identity.delete",
          reason: "Deletes accounts, or the apps that they sign in to.",
          commands: `
          boundary|okta|auth0|kcadm*|ory|ipa|samba-tool|kanidm|clerk|kratos|fga <delete>
          ldapdelete !-n`,
          matches: ["auth0 users delete 1", "kcadm.sh delete realms/shop", "ipa user-del ana", "ldapdelete -x cn=ana"],
          ignores: ["auth0 users search", "ldapdelete -n cn=ana"],
        },
      ),
  ),
];
