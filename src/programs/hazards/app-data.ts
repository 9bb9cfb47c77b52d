import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import type { OptionList } from "../../syntax/options.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { checks } from "../everyday.ts";
import { wipesAppData } from "../shared-rules.ts";

/** A program that empties the folders that `folders` gives, before it fills them. */
const empties = (names: readonly string[], options: OptionList, folders: (call: Call) => readonly Word[]) =>
  program({
    names,
    options,
    effects(call, does) {
      for (const folder of folders(call)) does.delete(folder, true);
    },
  });

const operandsIf =
  (option: string) =>
  ({ flags, operands }: Call) =>
    flags.has(option) ? operands : [];

export default [
  program({
    names: words(`flatpak pm recovery dconf gsettings defaults systemd-tmpfiles opencode transmission-remote
      deluge-console calcurse-caldav calibredb beet atuin slurmctld apx ghq yadm chezmoi skate geth tendermint
      cometbft wp-env pihole cradle waydroid firstboot jffs2reset sysupgrade idevicerestore simctl xcrun lb tye nb
      jrnl himalaya onedrive rpm-ostree`),
    subcommands: [
      wipesAppData(`
        flatpak uninstall|remove --delete-data
        pm clear !--cache-only
        pm remove-user
        pm uninstall !-k
        recovery --wipe_data
        dconf reset -f
        gsettings reset-recursively
        defaults delete * $
        systemd-tmpfiles --purge => --dry-run
        opencode uninstall !--keep-data|-d => --dry-run
        transmission-remote --rad|--remove-and-delete
        deluge-console rm|del --remove_data
        calcurse-caldav --init=keep-* => --dry-run
        calibredb remove --permanent
        beet remove|rm -d|--delete
        atuin account delete
        atuin store purge
        atuin search --delete-it-all
        slurmctld -c
        apx subsystems rm|reset
        ghq rm => --dry-run
        yadm init|clone -f
        chezmoi destroy|purge => --dry-run|-n
        skate reset|delete-db
        geth removedb
        tendermint|cometbft unsafe-reset-all|unsafe_reset_all|reset-state
        wp-env destroy|clean|reset
        pihole uninstall
        cradle elastic|sql flush
        waydroid init -f
        firstboot|jffs2reset
        sysupgrade * -n
        idevicerestore -e|--erase
        simctl erase|delete all
        xcrun simctl erase|delete all
        lb d|delete
        tye undeploy => --what-if
        nb notebooks delete
        jrnl --delete
        himalaya folder purge|expunge|delete
        onedrive --remove-directory|--cleanup-local-files => --dry-run
        rpm-ostree reset`),
    ],
  }),
  { ...empties(["venv", "virtualenv"], "p|python= prompt=", operandsIf("clear")), subcommands: [checks("venv")] },
  empties(["create-vite"], "t|template=", operandsIf("overwrite")),
  empties(["vite"], "outDir=", ({ flags }) => (flags.has("emptyOutDir") ? flags.values("outDir") : [])),
  empties(["hugo"], "d|destination=", ({ flags }) =>
    flags.has("cleanDestinationDir") ? flags.values("destination") : [],
  ),
  program({ names: ["buku"], options: "d|delete", subcommands: [wipesAppData("* $ --delete")] }),
  program({
    names: ["tmpwatch", "tmpreaper"],
    options: "t|test x|exclude= protect=",
    effects({ flags, operands: [, ...folders] }, does) {
      if (!flags.has("test")) does.deleteFound({ roots: folders, filtered: true }, true);
    },
  }),
  program({
    names: ["fpsync"],
    options: "n= f= s= o= O= w= d= t=",
    effects({ flags, operands: [, to] }, does) {
      if (to && flags.has("E")) does.delete(to, true, { extent: "extras" });
    },
  }),
];
