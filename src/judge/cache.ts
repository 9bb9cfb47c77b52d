import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import type { ModelReply } from "./reply.ts";
import { attempt, type Store } from "./store.ts";

const PREFIX = "verdict-";
const CIPHER = "aes-256-gcm";
const [NONCE_END, TAG_END] = [12, 28];

/**
 * The cached reply to `question`, which is all that decides it. A reply may quote the command, so it is encrypted
 * with a key that only the same question gives.
 */
export function cacheEntry(store: Store, question: unknown, seconds: number) {
  const name = PREFIX + store.hash(["name", question]).toString("hex");
  const key = store.hash(["key", question]);

  function decrypt(sealed: Buffer): ModelReply {
    const cipher = createDecipheriv(CIPHER, key, sealed.subarray(0, NONCE_END));
    cipher.setAuthTag(sealed.subarray(NONCE_END, TAG_END));
    return JSON.parse(Buffer.concat([cipher.update(sealed.subarray(TAG_END)), cipher.final()]).toString());
  }

  return {
    get(): ModelReply | undefined {
      const sealed = store.read(name, seconds);
      return sealed && attempt(() => decrypt(sealed));
    },
    set(reply: ModelReply): void {
      store.removeOlder(PREFIX, seconds);
      if (seconds === 0) return;
      const nonce = randomBytes(NONCE_END);
      const cipher = createCipheriv(CIPHER, key, nonce);
      const content = Buffer.concat([cipher.update(JSON.stringify(reply)), cipher.final()]);
      store.write(name, Buffer.concat([nonce, cipher.getAuthTag(), content]));
    },
  };
}
