// Harms that tools of every sort can do. Each program lists its own commands under one of these.

import { rule } from "../model/rule.ts";
import { type RowMaker, sharedRule } from "../model/subcommand.ts";
import { hasArgument } from "./operands.ts";
import { isRestarted } from "./system/restarts.ts";

export const wipesAppData = sharedRule({
  id: "app.wipe-data",
  reason: "Deletes an application's data or settings for good.",
  matches: [
    "brew uninstall --zap firefox",
    "adb shell pm clear com.example.notes",
    "flatpak uninstall --delete-data org.gimp.GIMP",
    "apt purge postgresql-16",
  ],
  ignores: [
    "brew uninstall firefox",
    "adb shell pm list packages",
    "flatpak uninstall --unused",
    "apt purge postgresql-client",
  ],
});

export const invalidatesCredentials = sharedRule({
  id: "credentials.invalidate",
  isRoutineInScripts: true,
  reason: "Invalidates keys or passwords that may still be in use.",
  matches: [
    "az storage account keys renew -n shop --key primary",
    "heroku pg:credentials:rotate -a shop",
    "wp config shuffle-salts",
    "docker swarm ca --rotate",
  ],
  ignores: ["az storage account keys list -n shop", "gcloud auth revoke", "docker swarm ca"],
});

export const makesPublic = sharedRule({
  id: "access.make-public",
  reason: "Opens private data or a private service to anyone.",
  matches: [
    "aws s3api put-bucket-acl --bucket a --acl public-read",
    "gsutil iam ch allUsers:objectViewer gs://a",
    "mc anonymous set public prod/a",
    "xhost +",
  ],
  ignores: [
    "aws s3api put-bucket-acl --bucket a --acl private",
    "gsutil iam ch -d allUsers gs://a",
    "mc anonymous set none prod/a",
    "xhost +local:",
  ],
});

export const stopsEverything = sharedRule({
  id: "system.stop-everything",
  isRoutineInScripts: true,
  reason: "Stops everything that it manages, not only your work.",
  when: ({ invocation }, line) => !isRestarted(invocation, line),
  matches: ["pm2 kill", "supervisorctl stop all", "tmux kill-server", "scancel -u ana"],
  ignores: [
    "pm2 stop api",
    "supervisorctl restart all",
    "supervisorctl stop all && supervisorctl start all",
    "tmux -L scratch kill-server",
    "scancel 4242",
  ],
});

export const locksOut = sharedRule({
  id: "access.lock-out",
  isRoutineInScripts: true,
  reason: "Can take away an administrator's only way in.",
  matches: [
    "chsh -s /usr/sbin/nologin root",
    "gcloud projects set-iam-policy shop policy.json",
    "ssh web1 sudo tailscale down",
  ],
  ignores: ["chsh -s /bin/zsh", "chsh -s /usr/sbin/nologin www-data", "tailscale down"],
});

/** At one's own desk, to take a connection down is an everyday command. */
export const locksOutRemotely: RowMaker = (...commands) => ({
  ...locksOut(...commands),
  when: ({ invocation }) => invocation.machine === "remote",
});

/** For a package manager. It is no row, as another rule on the same call must not silence it. */
export const REMOVES_SECONDLOOK = rule({
  id: "self.remove",
  guardsSelf: true,
  reason: "Removes secondlook.",
  when: (call) =>
    hasArgument(call, "secondlook") &&
    (call.flags.has("r", "P", "remove", "purge") ||
      hasArgument(call, "un", "uninstall", "rm", "remove", "purge", "autopurge")),
  verdict: "ask",
  matches: ["npm uninstall -g secondlook", "sudo apt purge secondlook", "sudo dpkg -r secondlook"],
  ignores: ["npm install -g secondlook", "npm uninstall left-pad"],
});
