// Under Bun, node:crypto takes over 2 ms to load, and Bun's own call is there already.
declare const Bun:
  | { CryptoHasher: { hash(name: string, data: Uint8Array | string, encoding: "hex"): string } }
  | undefined;

/** In hexadecimal. */
export const sha256 = (data: Uint8Array | string): string =>
  (typeof Bun === "undefined" ? process.getBuiltinModule("node:crypto") : Bun.CryptoHasher).hash("sha256", data, "hex");
