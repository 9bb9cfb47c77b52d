import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { sharedRule } from "../../model/subcommand.ts";

export const unpublishes = sharedRule({
  id: "registry.unpublish",
  reason: "Withdraws a published package that others may need.",
  matches: ["npm unpublish shop@1.0.0", "cargo yank --version 1.0.0", "gem yank shop -v 1.0.0"],
  ignores: ["npm uninstall left-pad", "npm run unpublish", "cargo yank --undo --version 1.0.0", "npm publish"],
});

export const removesAccess = sharedRule({
  id: "registry.remove-access",
  reason: "Takes away access to a published package.",
  matches: ["npm owner rm ana shop", "cargo owner --remove ana"],
  ignores: ["npm owner ls shop"],
});

export default [
  program({
    names:
      words(`skopeo crane gcrane regctl oras hub-tool harbor jf jfrog nexus3 cloudsmith package_cloud aptly anaconda
        devpi vsce ovsx koji copr-cli osc pulp hammer charmcraft gemfury fury luarocks-admin conan deb-s3 reprepro
        acr cosign ansible-galaxy`),
    subcommands: [
      {
        id: "registry.delete",
        reason: "Deletes published images or artifacts.",
        commands: `
          cosign clean
          jf|jfrog|conan|aptly <delete> => --dry-run
          * <delete>
          except jf|jfrog c|npm|yarn|pip|mvn|go|docker
          except osc rm|remove|del|delete
          except conan !-r|--remote
          except ansible-galaxy remove
          except ansible-galaxy role remove`,
        matches: ["skopeo delete docker://example.com/shop:1", "jf rt del libs/shop/", "vsce unpublish acme.shop"],
        ignores: ["crane ls example.com/shop", "jf rt del libs/ --dry-run", "jf config remove old"],
      },
    ],
  }),
  program({ names: ["gem"], subcommands: [unpublishes("* yank !--undo"), removesAccess("* owner --remove|-r")] }),
  program({ names: ["nuget"], subcommands: [unpublishes("* delete")] }),
  program({ names: ["pod"], subcommands: [unpublishes("* trunk delete|deprecate")] }),
  program({
    names: ["pio", "platformio"],
    subcommands: [
      unpublishes("* pkg|package unpublish !--undo"),
      removesAccess("* account|org|team|access destroy|remove|revoke"),
    ],
  }),
];
