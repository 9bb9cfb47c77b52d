import { program } from "../../model/program.ts";
import { migrates, runsTests } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { asCommand, type Launch } from "../../syntax/shell/launch.ts";
import { literal } from "../../syntax/shell/word.ts";
import { builds, checks, NO_OPERAND } from "../everyday.ts";
import { operandsBehind } from "../operands.ts";
import { removesAccess, unpublishes } from "../platforms/registries.ts";
import { ifChanging } from "../targets/naming.ts";
import { application } from "./application.ts";
import { passedOn } from "./frameworks.ts";
import { BUILDS_BY_TASK, taskRunner, testRunner } from "./tasks.ts";

/** `go run github.com/pressly/goose/v3/cmd/goose@latest ...` starts goose. */
function fetchedByGo(call: Call): Launch[] {
  const [module, ...args] = operandsBehind("run", "tags=", call);
  const tool = /\/([\w-]+)@[^/]+$/.exec(module?.text ?? "")?.[1];
  return tool ? asCommand([literal(tool), ...args]) : [];
}

const PYTEST_OPTIONS =
  "v q x s k= m= n= W= r= lf ff tb= cov=? maxfail= collect-only doctest-modules no-header disable-warnings version";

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
    ...testRunner("* test|nextest", [
      unpublishes("* yank !--undo"),
      removesAccess("* owner --remove|-r"),
      builds("* build|check|test|clippy|fmt|doc|bench|tree", "r|release all workspace all-targets check p|package= q"),
      builds("* test|clippy", "workspace all-targets", /^(?:\w[\w:]*|--nocapture|-D)$/),
    ]),
  }),
  program({
    names: ["go"],
    style: { singleDash: true },
    launches: fetchedByGo,
    ...testRunner("* test", [
      builds("* build|test|vet|fmt|list|version|env", "v race cover run= count="),
      builds("* mod tidy|download", "", NO_OPERAND),
    ]),
  }),
  program({ names: ["playwright"], ...testRunner("* test", [checks("* test", "ui headed")]) }),
  program({ names: ["cypress"], ...testRunner("* run") }),
  program({ names: ["rspec", "cucumber"], ...testRunner("*", [checks("*")], ["RAILS_ENV"]) }),
  program({
    names: ["pytest", "py.test", "behave", "tox", "jest", "vitest", "mocha", "ava", "phpunit", "pest"],
    ...testRunner("*", [checks("pytest", PYTEST_OPTIONS), checks("jest|vitest", "t= watch coverage")]),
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
  program({ names: ["ninja"], subcommands: [BUILDS_BY_TASK] }),
  program({ names: ["cmake"], subcommands: [builds("*", "S= B= build=", NO_OPERAND)] }),
  program({ names: ["unittest", "py_compile", "mypy"], subcommands: [checks("*", PYTEST_OPTIONS)] }),
  program({
    names: ["tsc", "eslint", "prettier", "shellcheck", "black", "isort", "flake8", "pylint", "gofmt", "ctest"],
    subcommands: [checks("*", "l w noEmit watch fix write check diff output-on-failure")],
  }),
  program({ names: ["ruff", "biome"], subcommands: [checks("* check|format|lint", "check fix write")] }),
  program({ names: ["sphinx-build", "sphinx"], subcommands: [checks("*", "b= M= a E W q")] }),
  program({ names: ["pre-commit", "golangci-lint"], subcommands: [checks("* run", "a|all-files")] }),
];
