import { program } from "../../model/program.ts";
import type { Subcommand } from "../../model/subcommand.ts";
import { type Call, type Command, command, readCall } from "../../syntax/command.ts";
import { asCommand } from "../../syntax/shell/launch.ts";
import { literal } from "../../syntax/shell/word.ts";
import { queries, works } from "../everyday.ts";
import { apiRules } from "../network/request-rules.ts";
import { sendFile, sendStdin } from "../network/sending.ts";
import { firstOperand } from "../operands.ts";
import { printsToken } from "../outputs.ts";
import { makesPublic } from "../shared-rules.ts";

/** The tools of code hosts mostly copy one another. */
const FORGE: Subcommand[] = [
  {
    id: "forge.delete-repository",
    reason: "Deletes a repository with its issues and releases.",
    commands: ["* repo|repos|repository|project delete|rm", "hub delete", "except gh project"],
    matches: ["gh repo delete acme/shop --yes", "glab repo delete acme/shop"],
    ignores: ["gh repo view delete", "gh repo delete --help"],
  },
  {
    id: "forge.repository-access",
    reason: "Changes who can see or write to a repository.",
    // For glab it is a download.
    commands: ["* repo|project archive|transfer", "gh repo edit --visibility", "except glab repo archive"],
    matches: ["gh repo archive acme/shop", "gh repo edit --visibility public"],
    ignores: ["gh repo edit --description delete", "glab repo archive --format zip"],
  },
  {
    id: "forge.overwrite-branch",
    reason: "Overwrites the branch's history.",
    commands: ["gh repo sync --force", "gh pr checkout|co --force|-f", "gh co --force|-f", "gh api */git/refs/*"],
    when: ({ operands, invocation }) =>
      operands[0]?.text !== "api" || invocation.args.some(({ text }) => /force=true$/.test(text)),
    matches: [
      "gh repo sync me/fork --force",
      "gh pr checkout 12 --force",
      "gh api repos/a/b/git/refs/heads/main -X PATCH -F force=true",
      "gh api -X PATCH /repos/a/b/git/refs/heads/main -f sha=1a -F force=true",
    ],
    ignores: ["gh repo sync", "gh pr checkout 12", "gh api repos/a/b/git/refs/heads/main -X PATCH -f sha=1a"],
  },
  {
    id: "forge.delete",
    reason: "Deletes it from the code host for everyone.",
    commands: `
      gh|glab|tea|berg|gitlab|forgejo|fj <delete>
      gh run delete
      hub release delete
      except * api|ext|browse|copilot|logins|pr
      except glab mr revoke|todo|for
      except glab ci artifact`,
    matches: [
      "gh release delete v1",
      "gh -R acme/shop secret remove TOKEN",
      "gh run delete 12",
      "glab variable delete A",
    ],
    ignores: [
      "gh issue create --title delete",
      "gh pr merge 1 --delete-branch",
      "gh extension remove a",
      "gh cache delete -a",
    ],
  },
];

const API_OPTIONS = "X|method= H|header= F|field= f|raw-field= q|jq= t|template= input= hostname=";

const rules = (self: Command) => apiRules(self.sub("api", API_OPTIONS));

const CLONE = command("gh").sub("repo clone", "u|upstream-remote-name=");
const NEW_GIST = command("gh").sub("gist create|new", "d|desc= f|filename=");

const SHOWS_TOKEN = `
  * auth token
  * auth status --show-token|-t
  * auth git-credential get
  * config get ... token|oauth_token`;

const printsApiReply = (call: Call) => (firstOperand(call) === "api" ? [] : undefined);

export default [
  program({
    names: ["glab"],
    options: "R|repo=",
    ...printsToken(SHOWS_TOKEN, ".config/glab-cli/config.yml"),
    downloads: printsApiReply,
    subcommands: [...FORGE, makesPublic("* repo update --visibility=public")],
    rules,
  }),
  program({
    names: ["gh"],
    options: "R|repo= hostname=",
    effects({ invocation }, does) {
      const folder = readCall(CLONE, invocation)?.operands[1];
      if (folder && !folder.text.startsWith("-")) does.make(folder, true);
      const files = readCall(NEW_GIST, invocation)?.operands;
      if (!files) return;
      sendStdin(does);
      for (const file of files) sendFile(file, does);
    },
    downloads: printsApiReply,
    ...printsToken(SHOWS_TOKEN, ".config/gh/hosts.yml"),
    subcommands: [
      ...FORGE,
      works("* pr checkout"),
      queries(
        "* pr|issue|run|repo|release list|view|status|checks|diff|watch",
        "R|repo= json= state= L|limit= comments log web",
      ),
    ],
    rules,
  }),
  program({
    names: ["hub"],
    launches: ({ invocation }) => asCommand([literal("git"), ...invocation.args]),
    subcommands: FORGE,
    rules,
  }),
  program({ names: ["tea", "berg", "gitlab", "forgejo", "fj"], subcommands: FORGE }),
];
