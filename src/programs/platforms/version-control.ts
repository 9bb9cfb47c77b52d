import { program } from "../../model/program.ts";
import { sharedRule } from "../../model/subcommand.ts";
import { sqlInQueryOption } from "../code-sources.ts";
import { deletesFlags } from "./services.ts";

const discardsChanges = sharedRule({
  id: "vcs.discard-changes",
  reason: "Discards uncommitted changes or untracked files.",
  matches: ["hg purge", "hg update -C", "svn revert -R .", "fossil clean -x", "dolt reset --hard"],
  ignores: ["hg purge --print", "hg remove a.c", "hg revert a.c", "svn rm a.c", "svn cleanup", "p4 revert -n //..."],
});

const deletesHistory = sharedRule({
  id: "vcs.delete-history",
  reason: "Deletes history, branches or stored versions.",
  matches: [
    "hg strip -r 12",
    "svn rm https://svn.example.com/trunk -m gone",
    "p4 obliterate -y //a/...",
    "dvc gc -w --cloud",
  ],
  ignores: ["jj abandon", "jj bookmark delete topic", "p4 obliterate //a/...", "dvc gc -w"],
});

export default [
  program({
    names: ["svn", "jj", "bzr", "brz", "fossil", "darcs", "pijul", "p4", "cvs", "lakectl", "repo"],
    subcommands: [
      discardsChanges(`
        svn revert
        svn cleanup --remove-unversioned|--remove-ignored
        svn delete|del|remove|rm --force
        bzr|brz clean-tree => --dry-run
        bzr|brz revert --no-backup
        fossil clean => --dry-run|-n
        darcs revert --all|-a
        pijul reset --force|-f
        p4 revert|clean !-n|-k|-a
        cvs update|up -C
        repo sync --force-remove-dirty|--force-checkout`),
      deletesHistory(`
        svn delete|del|remove|rm *://*|^/*
        jj op|operation abandon
        jj util gc --expire=now
        jj git push --deleted => --dry-run
        bzr|brz push --overwrite
        darcs obliterate => --dry-run
        fossil purge obliterate
        fossil scrub
        p4 obliterate -y
        lakectl <delete>
        lakectl branch reset`),
    ],
  }),
  program({
    names: ["hg", "chg", "sl"],
    options: "R|repository= cwd= m|message= r|rev=",
    subcommands: [
      discardsChanges(`
        * purge|clean => --print|-p
        * update|up|checkout|co|goto --clean|-C
        * revert --no-backup|-C|--all|-a => --dry-run|-n`),
      deletesHistory(`
        hg|chg rollback => --dry-run|-n
        hg|chg strip
        * shelve --delete|-d|--cleanup
        * push --force|-f`),
    ],
  }),
  program({
    names: ["dolt"],
    runs: sqlInQueryOption,
    subcommands: [
      discardsChanges("* reset --hard", "* clean => --dry-run"),
      deletesHistory("* push --force|-f", "* branch -D"),
    ],
  }),
  // Data Version Control, and DevCycle.
  program({
    names: ["dvc"],
    subcommands: [
      deletesHistory("* destroy", "* gc --cloud|-c => --dry|--dry-run"),
      deletesFlags("* features|variables|environments delete"),
    ],
  }),
];
