import type { Call } from "../../syntax/command.ts";
import { table } from "./table.ts";

/** Its operands are all that `docker ps` or `docker images` lists, with no filter. */
const takesWholeList = ({ operands }: Call) =>
  operands.some(({ holes }) =>
    holes.some(
      ({ stream, source }) =>
        /^(?:docker|podman|nerdctl)$/.test(stream?.producer ?? "") &&
        !/ (?:-\w*[fl]|--filter|--latest|compose|run)/.test(source),
    ),
  );

export const dockerRules = table(
  "docker podman nerdctl finch docker-compose podman-compose buildah crictl ctr",
  "H|host= c|context= p|project-name= file= env-file= filter= t|timeout=",
  () => [
    {
      id: "docker.delete-volumes",
      reason: "Deletes volumes and the data in them.",
      commands: `
        * volume rm|remove|prune
        * system prune --volumes
        * system reset
        docker|podman|nerdctl rm --volumes|-v
        * container rm|remove --volumes|-v
        * compose down|rm --volumes|--volume|-v
        *-compose down|rm --volumes|--volume|-v
        podman kube down|play --force
        podman machine rm|reset
        finch vm remove`,
      matches: ["docker volume rm pgdata", "docker system prune -a --volumes", "docker compose -f a.yml down -v"],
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
        * compose down --rmi
        *-compose down --rmi`,
      matches: ["docker system prune", "docker image prune -af", "podman rm --all"],
      ignores: ["docker image prune", "docker builder prune", "docker system df", "docker system prune --help"],
    },
    {
      id: "docker.everything",
      isRoutineInScripts: true,
      reason: "Stops or deletes every container or image.",
      commands: `
        * rm|rmi|stop|kill
        * container|image|network|pod rm|stop|kill`,
      when: (call) => takesWholeList(call) || call.flags.has("all", "a"),
      matches: ["docker stop $(docker ps -q)", "docker ps -aq | xargs docker rm", "podman stop -a"],
      ignores: ["docker stop web", "docker rmi $(docker images -qf dangling=true)"],
    },
    {
      id: "docker.force-remove",
      isRoutineInScripts: true,
      reason: "Deletes containers or images, even those in use.",
      advice: "Without --force, those in use are spared.",
      commands: `
        * rm|rmi|rmp --force|-f
        * container|image|pod rm|remove --force|-f`,
      except: "*-compose",
      matches: ["docker rm -f db", "docker image rm --force shop:1"],
      ignores: ["docker rm web", "docker rmi shop:1", "docker run --rm -it alpine", "docker context rm -f old"],
    },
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
  ],
);
