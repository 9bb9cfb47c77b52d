import { program } from "../../model/program.ts";
import { changesNothing, deletes, deploys, overwrites, sharedRule, stops } from "../../model/subcommand.ts";
import { apiRules } from "../network/request-rules.ts";
import { behind } from "../operands.ts";
import { printsToken } from "../outputs.ts";
import { invalidatesCredentials, makesPublic } from "../shared-rules.ts";
import { azureSubscription, inAccount } from "./cloud-accounts.ts";
import { remoteScripts } from "./elsewhere.ts";

const deletesResources = sharedRule({
  id: "azure.delete",
  reason: "Deletes Azure resources and the data in them.",
  matches: ["az group delete -n shop --yes", "az keyvault secret purge --name db", "azcopy rm https://a.example/b"],
  ignores: ["az group show -n delete", "az extension remove -n ml", "az keyvault list-deleted", "azcopy jobs rm 1"],
});

export default [
  program({
    names: ["az"],
    options: "n|name= g|resource-group= subscription= o|output= query=",
    ...printsToken("* account get-access-token", ".azure/msal_token_cache.json"),
    launches: (call) => remoteScripts(behind(call, ["run-command"], "script= scripts="), "script", "scripts"),
    subcommands: [
      makesPublic(`
        * storage container set-permission --public-access=blob|--public-access=container
        * ... firewall-rule create --start-ip-address=0.0.0.0 --end-ip-address=255.255.255.255`),
      invalidatesCredentials(`
        * ... keys|credential|admin-key|key renew|regenerate
        * ... regenerate-key|regenerate-keys|rotate-certs|revoke-delegation-keys`),
      deletesResources(`
        * storage * delete-batch => --dryrun
        * * <delete>
        * deployment|stack* sub delete
        * functionapp|policy|load|iot scale|set-definition|test|du ... delete
        * ... rewrite-rule|query-pack set|query delete
        * ... reimage
        * storage message clear
        * account subscription cancel
        * ad app|sp credential reset !--append
        * deployment * create --mode=complete !-w|-c|--confirm-with-what-if => --what-if
        * backup protection disable --delete-backup-data
        * storage blob sync
        * acr repository untag
        except * extension|config|cache|bicep|tag|alias|cloud|find|rest
        except * storage *-rm exists|restore|snapshot|stats|migrate-vlw
        except * backup protection disable --delete-backup-data=false`),
      deletes("* <delete>"),
      stops("* ... stop|deallocate|pause"),
      deploys("* ... deploy|up|swap|upgrade|config-zip", "* deployment ... create"),
      overwrites("* ... update|set|restore|scale|resize|upload-batch", "* storage ... upload --overwrite"),
      changesNothing(`
        * account|config|configure|extension|bicep|upgrade
        * ... list|show|what-if|validate|wait
        * deployment --what-if
        * storage --dryrun`),
    ],
    reaches: inAccount(azureSubscription, ["resource-group"]),
    isGateway: true,
    rules: (self) => apiRules(self.sub("rest", "m|method= u|url|uri= b|body= headers= resource=")),
  }),
  program({
    names: ["azcopy"],
    subcommands: [
      deletesResources(`
        * remove|rm => --dry-run
        * sync --delete-destination => --dry-run
        except * sync --delete-destination=false`),
    ],
  }),
];
