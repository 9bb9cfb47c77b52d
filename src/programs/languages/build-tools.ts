import { program } from "../../model/program.ts";
import { ifChanging } from "../targets/naming.ts";
import { application } from "./application.ts";
import { passedOn } from "./frameworks.ts";
import { taskRunner, testRunner } from "./tasks.ts";

/** Programs that build a project, or run its tests. */
export const buildTools = [
  program({ names: ["mix"], ...taskRunner(["MIX_ENV"]) }),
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
    ...testRunner("* test|nextest"),
  }),
  program({ names: ["go", "playwright"], ...testRunner("* test") }),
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
      wipes: "* ef database drop => --dry-run\n* database drop => --dry-run",
      undoesAll: "* ef database update 0\n* database update 0",
      changes: { migrate: "* ... database update", test: "* test" },
    }),
    reachesIf: ifChanging,
  }),
];
