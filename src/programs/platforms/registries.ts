import { family } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";

const unpublishRules = family("npm pnpm yarn cargo gem dotnet nuget mix pod pio platformio", () =>
  table(
    {
      id: "registry.unpublish",
      reason: "Withdraws a published package that others may need.",
      commands: `
        npm|pnpm unpublish => --dry-run
        yarn unpublish
        cargo|gem yank !--undo
        pio|platformio pkg|package unpublish !--undo
        dotnet nuget delete
        nuget delete
        mix hex.retire !--unretire
        mix hex.publish --revert
        pod trunk delete|deprecate`,
      matches: ["npm unpublish shop@1.0.0", "cargo yank --version 1.0.0", "gem yank shop -v 1.0.0"],
      ignores: ["npm uninstall left-pad", "npm run unpublish", "cargo yank --undo --version 1.0.0", "npm publish"],
    },
    {
      id: "registry.remove-access",
      reason: "Takes away access to a published package.",
      commands: `
        npm|pnpm|yarn owner|team|org|token|access rm|remove|destroy|revoke
        cargo|gem owner --remove|-r
        mix hex.owner remove|transfer
        pio|platformio account|org|team|access destroy|remove|revoke`,
      matches: ["npm owner rm ana shop", "cargo owner --remove ana"],
      ignores: ["npm owner ls shop"],
    },
  ),
);

const artifactRules = family(
  `skopeo crane gcrane regctl oras hub-tool harbor jf jfrog nexus3 cloudsmith package_cloud aptly anaconda devpi vsce
  ovsx koji copr-cli osc pulp hammer charmcraft gemfury fury luarocks-admin conan deb-s3 reprepro
  acr cosign ansible-galaxy`,
  () =>
    table({
      id: "registry.delete",
      reason: "Deletes published images or artifacts.",
      commands: `
        cosign clean
        jf|jfrog|conan|aptly <delete> => --dry-run
        * <delete>`,
      except: `
        jf|jfrog c|npm|yarn|pip|mvn|go|docker
        osc rm|remove|del|delete
        conan !-r|--remote
        ansible-galaxy remove
        ansible-galaxy role remove`,
      matches: ["skopeo delete docker://example.com/shop:1", "jf rt del libs/shop/", "vsce unpublish acme.shop"],
      ignores: ["crane ls example.com/shop", "jf rt del libs/ --dry-run", "jf config remove old"],
    }),
);

export default [artifactRules, unpublishRules];
