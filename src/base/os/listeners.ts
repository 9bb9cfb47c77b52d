import { allPids, filesOpenIn, procText, wordsOf } from "./processes.ts";

const LISTENING = "0A";

/** The words that started each process which listens on a TCP port. Other users' processes cannot be seen. */
export function listenersOn(port: number): string[][] {
  const sockets = `${procText("net/tcp")}${procText("net/tcp6")}`
    .split("\n")
    .map((row) => row.trim().split(/\s+/))
    .filter(([, local = "", , state]) => state === LISTENING && Number.parseInt(local.slice(-4), 16) === port)
    .map((fields) => `socket:[${fields[9]}]`);
  const holdsSocket = (pid: number) => filesOpenIn(pid).some((file) => sockets.includes(file));
  return sockets.length > 0 ? allPids().filter(holdsSocket).map(wordsOf) : [];
}
