import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { changesNothing, overwrites, sharedRule } from "../../model/subcommand.ts";
import { behindDashes } from "../languages/environments.ts";
import { invalidatesCredentials } from "../shared-rules.ts";
import { atServer } from "./service-clients.ts";

const deletesSecrets = sharedRule({
  id: "vault.delete",
  changes: "delete",
  reason: "Deletes or revokes secrets, keys or their store.",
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
});

export const deletesIdentities = sharedRule({
  id: "identity.delete",
  reason: "Deletes accounts, or the apps that they sign in to.",
  matches: ["auth0 users delete 1", "kcadm.sh delete realms/shop", "ipa user-del ana", "ldapdelete -x cn=ana"],
  ignores: ["auth0 users search", "ldapdelete -n cn=ana"],
});

export default [
  program({
    names: words(`bw lpass credstash akeyless conjur keeper ksm pass gopass passage keepassxc-cli rbw dcli ykman
      step certbot acme.sh vlt hcp dsv passbolt phase safe secrethub k8sec security secret-tool keytool easyrsa
      pkcs11-tool softhsm2-util tpm2_clear kdb5_util`),
    subcommands: [
      deletesSecrets(`
        ykman * reset
        secret-tool clear
        keytool --delete
        pkcs11-tool|softhsm2-util --delete-object|--delete-token
        pkcs11-tool --init-token
        tpm2_clear
        acme.sh --revoke|--remove|--deactivate-account
        * <delete>
        except pass|gopass|passage git|otp|*-*`),
    ],
  }),
  program({
    names: ["doppler", "op", "infisical", "chamber", "teller", "bws", "berglas"],
    launches: behindDashes,
    subcommands: [deletesSecrets("doppler configs delete", "* <delete>", "except op account|signout")],
  }),
  program({
    names: ["aws-vault"],
    launches: behindDashes,
    subcommands: [invalidatesCredentials("* remove|rm !--sessions-only|-s")],
  }),
  program({
    names: words("boundary okta auth0 kcadm.sh kcadm ory ipa ldapdelete kanidm clerk kratos fga"),
    subcommands: [deletesIdentities("ldapdelete !-n", "* <delete>", "except ldapdelete -n")],
  }),
  program({
    names: ["vault", "bao"],
    options: "address= ns|namespace= mount=",
    style: { singleDash: true },
    subcommands: [
      deletesSecrets(`
        * secrets|auth|audit disable
        * operator seal
        * seal
        * plugin deregister
        * operator raft snapshot restore
        * <delete>
        except * --output-curl-string|--output-policy`),
      invalidatesCredentials("* operator rekey !--status|--cancel", "* write */rotate-root*"),
      // A plain `write` also logs in, signs and encrypts.
      overwrites("* kv put|patch|rollback", "* policy write"),
      changesNothing("* --output-curl-string|--output-policy"),
    ],
    reaches: atServer([["address"], "BAO_ADDR", "VAULT_ADDR"], [["namespace"], "VAULT_NAMESPACE"]),
  }),
];
