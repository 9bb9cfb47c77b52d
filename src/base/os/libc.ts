// An everyday line needs three system calls. Taking them from the C library spares it the loading of node:fs.
import type { Transfers } from "@secondlook/protocol/stdio";

interface Libc extends Transfers {
  access(path: Uint8Array, mode: number): number;
  __errno_location(): number;
}

/** The library's name. Only the build of a compiled handler defines it, as `Bun.FFI` may change with Bun's version. */
declare const LIBC: string | undefined;

// What `bun:ffi` is built on. Loading that module would use up a third of the time that is saved.
declare const Bun: {
  FFI: {
    dlopen(library: string, signatures: object): { symbols?: Libc };
    read: { i32(address: number): number };
  };
};

const F_OK = 0;
const ENOENT = 2;

function open(library: string): Libc | undefined {
  const transfer = { args: ["i32", "ptr", "usize"], returns: "i32" };
  try {
    return Bun.FFI.dlopen(library, {
      read: transfer,
      write: transfer,
      access: { args: ["ptr", "i32"], returns: "i32" },
      __errno_location: { args: [], returns: "ptr" },
    }).symbols;
  } catch {
    return undefined;
  }
}

export const libc: Libc | undefined = typeof LIBC === "string" ? open(LIBC) : undefined;

/** True if there is no such file. False says nothing: ask `node:fs` then. */
export function isSurelyAbsent(path: string): boolean {
  if (!libc || libc.access(new TextEncoder().encode(`${path}\0`), F_OK) === 0) return false;
  return Bun.FFI.read.i32(libc.__errno_location()) === ENOENT;
}
