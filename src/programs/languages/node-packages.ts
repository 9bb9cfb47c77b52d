import { lists } from "../../base/names.ts";
import { type Program, program } from "../../model/program.ts";
import type { Subcommand } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING, type Options, parseOptions } from "../../syntax/options.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { asCommand, asScript, type Launch } from "../../syntax/shell/launch.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import { builds, NO_OPERAND, queries, startsTool } from "../everyday.ts";
import { behind, firstOperand } from "../operands.ts";
import { printsText } from "../outputs.ts";
import { removesAccess, unpublishes } from "../platforms/registries.ts";
import { namedPackageScript } from "../recipes/package-scripts.ts";
import { makesPublic, REMOVES_SECONDLOOK } from "../shared-rules.ts";
import { disablesProtection } from "../system/machine.ts";
import { NODE_OPTIONS, NODE_STYLE, nodeCode } from "./interpreters.ts";
import { taskRunner } from "./tasks.ts";

/** `prisma@5`, `@scope/tool` and `@railway/cli` start `prisma`, `tool` and `railway`. */
function asPackageCommand([name, ...args]: readonly Word[]): Launch[] {
  const bare = name?.text.replace(/(?<=.)@[^/]*$/, "").replace(/^@([\w-]+)\/cli$/, "$1");
  return name && bare ? asCommand([bare === name.text ? name : literal(bare), ...args]) : [];
}

const OPTIONS = "p|package= c|call= w|workspace= from= with= python= spec= F|filter= C|dir|cwd|prefix= bun";

const executed = ({ flags, operands }: Options): Launch[] => [
  ...asScript(flags.values("call")),
  ...asPackageCommand(operands.filter((word, at) => at > 1 || word.text !== "--")),
];

// Package managers also run a project's tools by bare name; these are the ones that rules know.
const PROJECT_TOOLS = `prisma rw redwood blitz drizzle-kit knex sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm
  mikro-orm dbmate wrangler vercel netlify firebase supabase cdk cdktf eas convex railway neonctl vsce ampx sanity sst serverless sls rimraf vite pm2
  vitest jest mocha playwright cypress`;

function started(call: Call, known: Knowledge): Launch[] {
  const { invocation } = call;
  const [first] = call.operands;
  // Options behind the subcommand may be those of the tool that it starts.
  const rest = first ? invocation.args.slice(invocation.args.indexOf(first) + 1) : [];
  if (["exec", "exe", "x", "dlx"].includes(first?.text ?? "")) return executed(parseOptions(rest, OPTIONS, LEADING));
  // `yarn workspace api prisma ...`
  if (first?.text === "workspace" && rest.length > 1)
    return asCommand([literal("yarn"), ...rest.slice(1)], { cwd: rest[0] });
  // `npm create vite` starts `create-vite`.
  const [starter, ...given] = first?.text === "create" ? rest.filter(({ text }) => text !== "--") : [];
  if (starter) return asPackageCommand([literal(`create-${starter.text}`), ...given]);
  const script = namedPackageScript(call, known);
  if (script.length > 0) return script;
  const words = !first || first.text === "run" ? rest : [first, ...rest];
  return invocation.program !== "npm" && lists(PROJECT_TOOLS, words[0]?.text ?? "") ? asCommand(words) : [];
}

const SUBCOMMANDS: Subcommand[] = [
  // npm takes any beginning of a command that no other one has.
  unpublishes("npm unp|unpu|unpub|unpubl|unpubli|unpublis|unpublish => --dry-run", "pnpm|yarn unpublish"),
  removesAccess("npm|pnpm|yarn owner|author|team|org|token|access rm|remove|destroy|revoke"),
  makesPublic("npm|pnpm access public", "npm|pnpm access set status=public"),
  disablesProtection("npm profile disable-2fa"),
  builds("* ci|install|i", "frozen-lockfile", NO_OPERAND),
  builds("* test", "watch"),
  startsTool("pnpm exec"),
  queries("npm|pnpm list|ls|search|show|info|outdated|view|why", "g depth="),
  queries("yarn view|why"),
  queries("* audit", "", NO_OPERAND),
];

const MANAGER: Partial<Program> = {
  launches: started,
  prints: printsText((call) =>
    call.invocation.args.length === 1 && firstOperand(call) === "root" ? "node_modules" : undefined,
  ),
  ...taskRunner(["NODE_ENV"], "", SUBCOMMANDS),
  rules: () => [REMOVES_SECONDLOOK],
};

export default [
  program({
    names: ["npx", "pnpx", "pnx", "bunx", "uvx"],
    options: OPTIONS,
    style: LEADING,
    launches: executed,
    subcommands: [startsTool("npx|bunx")],
  }),
  program({
    names: ["npm"],
    options: "w|workspace= C|prefix= package= c|call= registry= otp= loglevel= if-present -BdDEfgOPsS",
    ...MANAGER,
  }),
  program({
    names: ["pnpm"],
    options: "F|filter= C|dir= package= w|workspace-root r|recursive reporter= if-present -DEgOPs",
    ...MANAGER,
  }),
  program({ names: ["pn"], launches: ({ invocation }) => asCommand([literal("pnpm"), ...invocation.args]) }),
  program({ names: ["yarnpkg"], launches: ({ invocation }) => asCommand([literal("yarn"), ...invocation.args]) }),
  program({ names: ["corepack"], style: LEADING, launches: ({ operands }) => asPackageCommand(operands) }),
  program({ names: ["turbo", "lerna"], options: "F|filter= scope=", ...taskRunner(["NODE_ENV"]) }),
  program({ names: ["yarn"], options: "cwd= -DEOPs", ...MANAGER }),
  program({
    names: ["bun"],
    options: "F|filter= cwd=",
    ...MANAGER,
    runs(call) {
      const { args } = call.invocation;
      // Any other first word is a subcommand, or the name of a package script.
      const takesOptions = /^-|^$|\.[cm]?[jt]s$/.test(args[0]?.text ?? "");
      return nodeCode(
        behind(call, ["run"], NODE_OPTIONS, NODE_STYLE) ??
          (takesOptions ? parseOptions(args, NODE_OPTIONS, NODE_STYLE) : undefined),
      );
    },
  }),
];
