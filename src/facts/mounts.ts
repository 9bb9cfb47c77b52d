import { basename } from "../base/paths.ts";
import { type Probe, textOf } from "./probe.ts";

export interface Mount {
  /** As the kernel lists it: the device asked about, a partition of it, or a volume built on it. */
  readonly device: string;
  /** Undefined for swap. */
  readonly folder: string | undefined;
}

const unescaped = (field: string) =>
  field.replace(/\\([0-7]{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8)));

function rows(probe: Probe, table: string): string[][] {
  const lines = textOf(probe, probe.systemRoot + table).split("\n");
  return lines.filter((line) => line.startsWith("/dev/")).map((line) => line.split(/\s+/).map(unescaped));
}

/** `sda1` for `/dev/disk/by-label/data`, `dm-0` for `/dev/mapper/vg-root`. */
const kernelName = (probe: Probe, device: string) => basename(probe.realPath(probe.systemRoot + device) ?? device);

/** A kernel that mounts the root folder by itself calls the device `/dev/root`. Its number gives the real name. */
function rootDevice(probe: Probe): string {
  const number = /^\d+ \d+ (\d+:\d+) .* \/dev\/root /m.exec(textOf(probe, `${probe.systemRoot}/proc/self/mountinfo`));
  const block = number && probe.realPath(`${probe.systemRoot}/sys/dev/block/${number[1]}`);
  return `/dev/${block ? basename(block) : "root"}`;
}

function isPartitionOf(disk: string, name: string): boolean {
  return name.startsWith(disk) && (/\d$/.test(disk) ? /^p\d+$/ : /^\d+$/).test(name.slice(disk.length));
}

/** A device and all that it is built on: LVM, LUKS and RAID volumes list their members as `slaves`. */
function withMembers(probe: Probe, name: string): string[] {
  const names = new Set([name]);
  for (const each of names) {
    for (const member of probe.list(`${probe.systemRoot}/sys/class/block/${each}/slaves`, 64).entries)
      names.add(member.name);
  }
  return [...names];
}

/** The mounts and swap areas whose data lies on a device. */
export function mountsOn(probe: Probe, device: string): Mount[] {
  const disk = kernelName(probe, device);
  const mounts = [
    ...rows(probe, "/proc/mounts").map(([source = "", folder]) => ({
      device: source === "/dev/root" ? rootDevice(probe) : source,
      folder,
    })),
    ...rows(probe, "/proc/swaps").map(([source = ""]) => ({ device: source, folder: undefined })),
  ];
  return mounts.filter((mount) =>
    withMembers(probe, kernelName(probe, mount.device)).some((name) => name === disk || isPartitionOf(disk, name)),
  );
}
