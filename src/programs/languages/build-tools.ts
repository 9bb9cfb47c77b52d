import { program } from "../../model/program.ts";
import { migrates, runsTests } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { asCommand, type Launch } from "../../syntax/shell/launch.ts";
import { literal } from "../../syntax/shell/word.ts";
import { operandsBehind } from "../operands.ts";
import { removesAccess, unpublishes } from "../platforms/registries.ts";
import { ifChanging } from "../targets/naming.ts";
import { application } from "./application.ts";
import { passedOn } from "./frameworks.ts";
import { taskRunner, testRunner } from "./tasks.ts";

/** `go run github.com/pressly/goose/v3/cmd/goose@latest ...` starts goose. */
function fetchedByGo(call: Call): Launch[] {
  const [module, ...args] = operandsBehind("run", "tags=", call);
  const tool = /\/([\w-]+)@[^/]+$/.exec(module?.text ?? "")?.[1];
  return tool ? asCommand([literal(tool), ...args]) : [];
}

/** Programs that build a project, or run its tests. */
export default [
  program({
    names: ["mix"],
    ...taskRunner(["MIX_ENV"], "", [
      unpublishes("* hex.retire !--unretire", "* hex.publish --revert"),
      removesAccess("* hex.owner remove|transfer"),
    ]),
  }),
  program({
    names: ["gradle", "gradlew"],
    options: "x|exclude-task= p|project-dir= P= D=",
    ...taskRunner([], "-m|--dry-run"),
  }),
  program({ names: ["mvn", "mvnw", "sbt"], options: "f|file= P= D=", ...taskRunner([]) }),
  program({
    names: ["cargo"],
    options: "Z= color= config= registry=",
    launches: passedOn,
    ...testRunner("* test|nextest", [], [unpublishes("* yank !--undo"), removesAccess("* owner --remove|-r")]),
  }),
  program({ names: ["go"], launches: fetchedByGo, ...testRunner("* test") }),
  program({ names: ["playwright"], ...testRunner("* test") }),
  program({ names: ["cypress"], ...testRunner("* run") }),
  program({ names: ["rspec", "cucumber"], ...testRunner("*", ["RAILS_ENV"]) }),
  program({
    names: ["pytest", "py.test", "behave", "tox", "jest", "vitest", "mocha", "ava", "phpunit", "pest"],
    ...testRunner("*"),
  }),
  program({
    names: ["dotnet", "dotnet-ef"],
    options: "context= p|project= s|startup-project= connection= configuration= framework=",
    ...application({
      environment: ["ASPNETCORE_ENVIRONMENT"],
      wipes: ["* ef database drop => --dry-run", "* database drop => --dry-run"],
      undoesAll: ["* ef database update 0", "* database update 0"],
      subcommands: [unpublishes("* nuget delete"), migrates("* ... database update"), runsTests("* test")],
    }),
    reachesIf: ifChanging,
  }),
];
