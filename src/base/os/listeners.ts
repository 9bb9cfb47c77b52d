import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { attempt } from "../attempt.ts";

const LISTENING = "0A";

const readProc = (path: string) => attempt(() => readFileSync(`/proc/${path}`, "utf8")) ?? "";
const namesIn = (folder: string) => attempt(() => readdirSync(`/proc/${folder}`)) ?? [];

/** The words that started each process which listens on a TCP port. Other users' processes cannot be seen. */
export function listenersOn(port: number): string[][] {
  const sockets = `${readProc("net/tcp")}${readProc("net/tcp6")}`
    .split("\n")
    .map((row) => row.trim().split(/\s+/))
    .filter(([, local = "", , state]) => state === LISTENING && Number.parseInt(local.slice(-4), 16) === port)
    .map((fields) => `socket:[${fields[9]}]`);
  const holdsSocket = (pid: string) =>
    namesIn(`${pid}/fd`).some((file) => sockets.includes(attempt(() => readlinkSync(`/proc/${pid}/fd/${file}`)) ?? ""));
  const pids = sockets.length > 0 ? namesIn("").filter((name) => /^\d+$/.test(name)) : [];
  return pids.filter(holdsSocket).map((pid) => readProc(`${pid}/cmdline`).split("\0"));
}
