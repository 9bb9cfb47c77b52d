import { family, program } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";

const versionControlRules = family("hg chg sl svn jj bzr brz fossil darcs pijul p4 cvs dolt dvc lakectl repo", () =>
  table(
    {
      id: "vcs.discard-changes",
      reason: "Discards uncommitted changes or untracked files.",
      commands: `
          hg|chg|sl purge|clean => --print|-p
          hg|chg|sl update|up|checkout|co|goto --clean|-C
          hg|chg|sl revert --no-backup|-C|--all|-a => --dry-run|-n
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
          dolt reset --hard
          dolt clean => --dry-run
          repo sync --force-remove-dirty|--force-checkout`,
      matches: ["hg purge", "hg update -C", "svn revert -R .", "fossil clean -x", "dolt reset --hard"],
      ignores: [
        "hg purge --print",
        "hg remove a.c",
        "hg revert a.c",
        "svn rm a.c",
        "svn cleanup",
        "p4 revert -n //...",
      ],
    },
    {
      id: "vcs.delete-history",
      reason: "Deletes history, branches or stored versions.",
      commands: `
          hg|chg rollback => --dry-run|-n
          hg|chg strip
          hg|chg|sl|dolt push --force|-f
          hg|chg|sl shelve --delete|-d|--cleanup
          svn delete|del|remove|rm *://*|^/*
          jj op|operation abandon
          jj util gc --expire=now
          jj git push --deleted => --dry-run
          bzr|brz push --overwrite
          darcs obliterate => --dry-run
          fossil purge obliterate
          fossil scrub
          p4 obliterate -y
          dolt branch -D
          dvc destroy
          dvc gc --cloud|-c => --dry|--dry-run
          lakectl <delete>
          lakectl branch reset`,
      matches: [
        "hg strip -r 12",
        "svn rm https://svn.example.com/trunk -m gone",
        "p4 obliterate -y //a/...",
        "dvc gc -w --cloud",
      ],
      ignores: ["jj abandon", "jj bookmark delete topic", "p4 obliterate //a/...", "dvc gc -w"],
    },
  ),
);

const mercurial = program({ names: ["hg", "chg", "sl"], options: "R|repository= cwd= m|message= r|rev=" });

export default [mercurial, versionControlRules];
