import type { Invocation } from "../../syntax/shell/invocation.ts";

export const unmounts = ({ program, args }: Invocation): boolean =>
  ["umount", "swapoff", "eject"].includes(program) || (program === "udisksctl" && args[0]?.text === "unmount");
