import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import { asCommand, asScript, type Launch } from "../../syntax/shell/launch.ts";
import { NO_OPERAND, works } from "../everyday.ts";
import { stopsEverything } from "../shared-rules.ts";

const TMUX_STARTS = ["new", "new-session", "new-window", "neww", "split-window", "splitw", "run", "run-shell"];

function startedByTmux({ operands: [subcommand, ...rest] }: Call): Launch[] {
  const { operands } = parseOptions(rest, "t= s= n= c= e= x= y= F=", LEADING);
  if (["send", "send-keys"].includes(subcommand?.text ?? ""))
    return asScript(operands.filter((key) => !/^(?:Enter|C-.)$/.test(key.text)));
  if (!TMUX_STARTS.includes(subcommand?.text ?? "")) return [];
  return operands.length > 1 ? asCommand(operands) : asScript(operands);
}

export default [
  program({
    names: words(`circusctl god zellij pueue takeout lxd pvenode k3s-killall.sh rke2-killall.sh stop-all.sh qdel
      bkill condor_rm slay skill fuser`),
    subcommands: [
      stopsEverything(`
        circusctl quit
        god terminate
        zellij kill-all-sessions|ka|delete-all-sessions|da
        pueue reset
        pueue kill --all|-a
        takeout disable --all
        slay *
        skill -u|--user
        fuser /|/home|/var|/usr -k -m
        lxd shutdown
        pvenode stopall
        k3s-killall.sh|rke2-killall.sh|stop-all.sh
        qdel all
        bkill 0
        condor_rm --all`),
    ],
  }),
  program({
    names: ["scancel"],
    options: "u|user= p|partition= A|account= n|name= t|state= s|signal=",
    subcommands: [stopsEverything("* $ --user|--me|--partition|--account !--name|--state")],
  }),
  program({
    names: ["tmux"],
    options: "L= S= f=",
    style: LEADING,
    launches: startedByTmux,
    subcommands: [stopsEverything("* kill-server|kill-ser !-L|-S"), works("* ls|attach", "t=", NO_OPERAND)],
  }),
];
