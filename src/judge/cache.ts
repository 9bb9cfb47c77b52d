import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import type { Backend } from "./backend.ts";
import type { ModelReply } from "./backends/reply.ts";
import type { Question } from "./question.ts";
import { attempt, type Store } from "./store.ts";

const BRIEFLY = 300;
const A_DAY = 86_400;
const CIPHER = "aes-256-gcm";
const [NONCE_END, TAG_END] = [12, 28];

/**
 * The cached reply to a question. A reply may quote the command, so it is encrypted with a key that only the same
 * question gives. An allow that rested on no scrollback keeps for a day, unless the policy says how long.
 */
export function cacheEntry(store: Store, backend: Backend, { prompt, grounds, hasScrollback, policy }: Question) {
  const id = store.hash(["name", backend, prompt, grounds]).toString("hex");
  const key = store.hash(["key", backend, prompt, grounds]);
  const chosen = typeof policy.judge === "object" ? policy.judge.cache_seconds : undefined;
  const brief = { prefix: "verdict-", seconds: chosen ?? BRIEFLY };
  const lasting = { prefix: "allow-", seconds: chosen ?? A_DAY };

  function decrypt(sealed: Buffer): ModelReply {
    const cipher = createDecipheriv(CIPHER, key, sealed.subarray(0, NONCE_END));
    cipher.setAuthTag(sealed.subarray(NONCE_END, TAG_END));
    return JSON.parse(Buffer.concat([cipher.update(sealed.subarray(TAG_END)), cipher.final()]).toString());
  }

  return {
    get(): ModelReply | undefined {
      const sealed = store.read(lasting.prefix + id, lasting.seconds) ?? store.read(brief.prefix + id, brief.seconds);
      return sealed && attempt(() => decrypt(sealed));
    },
    set(reply: ModelReply): void {
      for (const { prefix, seconds } of [brief, lasting]) store.removeOlder(prefix, seconds);
      const { prefix, seconds } = reply.verdict === "allow" && !hasScrollback ? lasting : brief;
      if (seconds === 0) return;
      const nonce = randomBytes(NONCE_END);
      const cipher = createCipheriv(CIPHER, key, nonce);
      const content = Buffer.concat([cipher.update(JSON.stringify(reply)), cipher.final()]);
      store.write(prefix + id, Buffer.concat([nonce, cipher.getAuthTag(), content]));
    },
  };
}
