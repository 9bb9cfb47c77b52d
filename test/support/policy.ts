import { sandbox } from "./sandbox.ts";

export type PolicyTexts = Partial<Record<"system" | "user" | "project", string | Uint8Array>>;

/** A sandbox with these policy files in it. */
export function withPolicy({ system, user, project }: PolicyTexts) {
  const box = sandbox();
  if (system !== undefined) box.write(`${box.systemRoot}/etc/secondlook/policy.toml`, system);
  if (user !== undefined) box.write(`${box.home}/.config/secondlook/policy.toml`, user);
  if (project !== undefined) box.write(".secondlook.toml", project);
  return box;
}
