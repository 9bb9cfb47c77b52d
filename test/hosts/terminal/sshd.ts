import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { expect, onTestFinished } from "vitest";
import type { sandbox } from "../../support/sandbox.ts";
import { BASH } from "./window.ts";

/** The ssh command for a server on loopback under any `name`, whose shell shows this prompt and lives in the sandbox. */
export async function startSshd({ base, home, write }: ReturnType<typeof sandbox>, prompt: string, name = "127.0.0.1") {
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", `${base}/key`]);
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const settings = [
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${base}/key`,
    `AuthorizedKeysFile ${base}/key.pub`,
    "StrictModes no",
    "PermitUserRC no",
    "PidFile none",
    `SetEnv HOME=${home}`,
    `ForceCommand cd ${home}; exec env -i HOME=${home} PS1='${prompt}' ${BASH.join(" ")}`,
  ];
  // As root it needs this folder, which its service would make.
  if (process.getuid?.() === 0) mkdirSync("/run/sshd", { recursive: true });
  const sshd = spawn("/usr/sbin/sshd", ["-D", "-e", "-f", write(`${base}/sshd_config`, settings.join("\n"))]);
  onTestFinished(() => void sshd.kill());
  expect(String(await once(sshd.stderr, "data"))).toContain("Server listening");
  const trust = ["StrictHostKeyChecking no", "UserKnownHostsFile /dev/null", "IdentityAgent none"];
  const client = ["HostName 127.0.0.1", `Port ${port}`, `IdentityFile ${base}/key`, ...trust];
  return `ssh -q -F ${write(`${base}/ssh_config`, client.join("\n"))} ${name}`;
}
