import { program } from "../../model/program.ts";
import { changesNothing, deletes, deploys, overwrites, stops } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { readingsOf } from "../../syntax/readings.ts";
import { builds, queries } from "../everyday.ts";
import { invalidatesCredentials } from "../shared-rules.ts";
import { hasOption } from "../subcommands/options.ts";
import { isOneOf } from "../subcommands/pattern.ts";
import { engineOf } from "./docker-host.ts";
import { DOCKER_OPTIONS, startedByDocker } from "./docker-run.ts";
import { copiesFromContainer } from "./elsewhere.ts";

const ENGINES = ["docker", "podman", "podman-remote", "nerdctl", "finch", "buildah", "crictl", "ctr"];

const listsEverything = (call: Call) =>
  isOneOf(["* ps|images", "* container|image|network|pod ls|list|ps"], call) &&
  !hasOption(call, "--filter|-f|--latest|-l|--last|-n") &&
  !isOneOf(["* images *", "* image * *"], call);

const takesWholeList = ({ operands }: Call) =>
  operands.some(({ holes }) => holes.some(({ stream }) => stream?.isWholeList));

/** That is how a development container is replaced. Its volumes stay. */
function removesOneContainer(call: Call): boolean {
  const names = call.operands.slice(call.operands[0]?.text === "container" ? 2 : 1);
  const isRemoval = isOneOf(["* rm", "* container rm|remove"], call);
  return isRemoval && names.length <= 1 && names.every(({ kind }) => kind === "literal");
}

export default program({
  names: [...ENGINES, "docker-compose", "podman-compose"],
  options: `${DOCKER_OPTIONS} file= filter= format= t|time|timeout= s|signal=`,
  launches: startedByDocker,
  effects: copiesFromContainer,
  prints: (call, { filtered }) => ({ ...filtered, isWholeList: readingsOf(call).some(listsEverything) }),
  reaches: async (call, settings) => [await engineOf(call, settings)],
  isGateway: true,
  subcommands: [
    {
      id: "docker.delete-volumes",
      reason: "Deletes volumes and the data in them.",
      commands: `
        * volume rm|remove|prune
        * system prune --volumes
        * system reset
        docker|podman|nerdctl rm --volumes|-v
        * container rm|remove --volumes|-v
        * compose down|rm --volumes|--volume|-v => --dry-run
        *-compose down|rm --volumes|--volume|-v => --dry-run
        * compose up --renew-anon-volumes|-V => --dry-run
        *-compose up --renew-anon-volumes|-V => --dry-run
        podman kube down|play --force
        podman machine rm|reset
        finch vm remove`,
      matches: [
        "docker volume rm pgdata",
        "docker system prune -a --volumes",
        "docker compose -f a.yml down -v",
        "docker compose up -dV",
      ],
      ignores: ["docker compose down", "docker volume ls", "docker compose --dry-run down -v", "docker run -v a:/b rm"],
    },
    {
      id: "docker.prune",
      isRoutineInScripts: true,
      reason: "Deletes every unused container, image or network.",
      commands: `
        * system|container|network|pod prune
        * image|images prune --all|-a
        * rm|rmi|rmp --all|-a
        * container|image|pod rm --all|-a
        * compose down --rmi => --dry-run
        *-compose down --rmi => --dry-run`,
      matches: ["docker system prune", "docker image prune -af", "podman rm --all"],
      ignores: ["docker image prune", "docker builder prune", "docker system df", "docker system prune --help"],
    },
    {
      id: "docker.everything",
      isRoutineInScripts: true,
      reason: "Stops or deletes every container or image.",
      commands: ["* rm|rmi|stop|kill", "* container|image|network|pod rm|stop|kill"],
      when: (call) => takesWholeList(call) || call.flags.has("all", "a"),
      matches: ["docker stop $(docker ps -q)", "docker ps -aq | xargs docker rm", "podman stop -a"],
      ignores: [
        "docker stop web",
        "docker rmi $(docker images -qf dangling=true)",
        "docker images -q -f dangling=true | xargs docker rmi",
      ],
    },
    {
      id: "docker.force-remove",
      isRoutineInScripts: true,
      reason: "Deletes containers or images, even those in use.",
      advice: "Without --force, those in use are spared.",
      commands: ["* rm|rmi|rmp --force|-f", "* container|image|pod rm|remove --force|-f", "except *-compose"],
      when: (call) => !removesOneContainer(call),
      matches: ["docker rm -f db web", "docker rm -f $containers", "docker image rm --force shop:1"],
      ignores: ["docker rm -f db", "docker container rm -f db", "docker rmi shop:1", "docker context rm -f old"],
    },
    invalidatesCredentials("* swarm ca|unlock-key --rotate"),
    {
      id: "docker.swarm",
      isRoutineInScripts: true,
      reason: "Takes services, secrets or nodes out of the cluster.",
      commands: `
        * stack rm|remove|down
        * service|node|secret|config rm|remove
        * service scale ... *=0
        * swarm leave
        * swarm init --force-new-cluster
        * stack deploy|up --prune
        * node update --availability=drain`,
      matches: ["docker stack rm shop", "docker swarm leave --force", "docker service scale web=0"],
      ignores: ["docker service scale web=10", "docker stack ls"],
    },
    stops("* stop|kill|pause|down", "* container|compose|pod stop|kill|pause|down", "* service scale ... *=0"),
    deletes(`
      * rm
      * container|compose|pod|volume|network|service|stack|secret|config rm|remove
      * container|volume|system prune`),
    deploys("*-compose up", "* compose|stack up|deploy", "* service update|rollback"),
    overwrites("* cp * *:*"),
    changesNothing(`
      * cp * *:/tmp|*:/tmp/*
      * kill --signal=*hup|--signal=*usr*
      * compose --dry-run
      *-compose --dry-run`),
    { ...queries("docker|podman ps|images", "a|all q f= format="), printsNoSecrets: true },
    { ...queries("docker|podman volume|network|image|container ls", "a|all q"), printsNoSecrets: true },
    { ...queries("docker compose ps", "a|all"), printsNoSecrets: true },
    queries("docker|podman logs|inspect|stats|info|version", "a|all f|follow tail= since= format="),
    queries("docker|podman system|volume|network|image|container df|inspect"),
    queries("docker compose logs|config", "f|follow tail="),
    builds("docker|podman build", "t|tag= no-cache", /^\.$/),
    builds("docker compose build", "no-cache"),
  ],
});
