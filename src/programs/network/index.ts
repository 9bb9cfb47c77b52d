import type { Program } from "../../model/program.ts";
import { downloaders } from "./http-clients.ts";
import { senders } from "./sockets.ts";
import { sshTools } from "./ssh.ts";

export const NETWORK_PROGRAMS: readonly Program[] = [...downloaders, ...senders, ...sshTools];
