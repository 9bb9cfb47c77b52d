import { family, program } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";
import { isRestarted } from "../system/restarts.ts";
import { STOPS_EVERYTHING } from "./kinds.ts";

const managerRules = family(
  `pm2 supervisorctl forever monit circusctl god brew tmux zellij pueue takeout loginctl wsl multipass lxc incus lxd pvenode
  k3s-killall.sh rke2-killall.sh stop-all.sh scancel qdel bkill condor_rm pcs crm gitlab-ctl jenkins-cli
  salt slay skill fuser systemctl`,
  () =>
    table({
      ...STOPS_EVERYTHING,
      commands: `
        pm2 kill
        pm2 stop|delete|del all
        supervisorctl shutdown
        supervisorctl|monit stop all
        forever stopall
        circusctl quit
        god terminate
        brew services stop|kill --all
        tmux kill-server|kill-ser !-L|-S
        zellij kill-all-sessions|ka|delete-all-sessions|da
        pueue reset
        pueue kill --all|-a
        takeout disable --all
        loginctl terminate-user|kill-user|terminate-seat
        systemctl exit => --dry-run
        slay *
        skill -u|--user
        fuser /|/home|/var|/usr -k -m
        wsl --shutdown
        multipass|lxc|incus stop --all
        lxd shutdown
        incus admin shutdown
        pvenode stopall
        k3s-killall.sh|rke2-killall.sh|stop-all.sh
        scancel $ --user|--me|--partition|--account !--name|--state
        qdel all
        bkill 0
        condor_rm --all
        pcs|crm cluster stop|kill --all
        gitlab-ctl stop|kill $
        jenkins-cli shutdown|safe-shutdown
        salt ... system.reboot|system.shutdown|system.poweroff|system.halt`,
      when: ({ invocation }, line) => !isRestarted(invocation, line),
    }),
);

const scancel = program({
  names: ["scancel"],
  options: "u|user= p|partition= A|account= n|name= t|state= s|signal=",
});

export default [managerRules, scancel];
