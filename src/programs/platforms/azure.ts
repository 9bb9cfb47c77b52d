import { program } from "../../model/program.ts";
import { INVALIDATES_CREDENTIALS, MAKES_PUBLIC } from "../hazards/kinds.ts";
import { behind } from "../operands.ts";
import { table } from "../subcommands/table.ts";
import { azureSubscription, inAccount } from "./cloud-accounts.ts";
import { remoteScripts } from "./elsewhere.ts";

const rules = () =>
  table(
    {
      ...MAKES_PUBLIC,
      commands: `
        az storage container set-permission --public-access=blob|--public-access=container
        az ... firewall-rule create --start-ip-address=0.0.0.0 --end-ip-address=255.255.255.255`,
    },
    {
      ...INVALIDATES_CREDENTIALS,
      commands: `
        az ... keys|credential|admin-key|key renew|regenerate
        az ... regenerate-key|regenerate-keys|rotate-certs|revoke-delegation-keys`,
    },
    {
      id: "azure.delete",
      reason: "Deletes Azure resources and the data in them.",
      commands: `
        az storage * delete-batch => --dryrun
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
  );

export default [
  program({
    names: ["az"],
    options: "n|name= g|resource-group= subscription= o|output= query=",
    launches: (call) => remoteScripts(behind(call, ["run-command"], "script= scripts="), "script", "scripts"),
    changes: {
      delete: "* <delete>",
      stop: "* ... stop|deallocate|pause",
      deploy: `
        * ... deploy|up|swap|upgrade|config-zip
        * deployment ... create`,
      overwrite: "* ... update|set|restore|scale|resize|upload-batch\n* storage ... upload --overwrite",
      except:
        "* account|config|configure|extension|bicep|upgrade\n* ... list|show|what-if|validate|wait\n* deployment --what-if\n* storage --dryrun",
    },
    reaches: inAccount(azureSubscription, ["resource-group"]),
    isGateway: true,
    rules,
  }),
  program({ names: ["azcopy"], rules }),
];
