import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { attempt } from "../base/attempt.ts";
import { isFresh, removeStale, statePath, writePrivate } from "../guard/state/files.ts";
import { fingerprint } from "../guard/state/fingerprint.ts";
import type { ModelReply } from "./backends/reply.ts";
import type { Question } from "./question.ts";

const BRIEFLY = 300;
const A_DAY = 86_400;
const CIPHER = "aes-256-gcm";
const [NONCE_END, TAG_END] = [12, 28];

/**
 * The cached reply to a question. A reply may quote the command, so it is encrypted with a key that only the same
 * question gives. An allow that rested on no scrollback keeps for a day, unless the policy says how long.
 */
export function cacheEntry({ backend, prompt, grounds, hasScrollback, policy, caller: { places } }: Question) {
  const folder = statePath(places, "judge");
  if (!folder) return undefined;
  const id = fingerprint(places, ["name", backend, prompt, grounds]);
  const key = Buffer.from(fingerprint(places, ["key", backend, prompt, grounds]), "hex");
  const chosen = typeof policy.judge === "object" ? policy.judge.cache_seconds : undefined;
  const brief = { prefix: `${folder}/verdict-`, seconds: chosen ?? BRIEFLY };
  const lasting = { prefix: `${folder}/allow-`, seconds: chosen ?? A_DAY };

  function decrypt(sealed: Buffer): ModelReply | undefined {
    if (sealed.length < TAG_END) return undefined;
    const cipher = createDecipheriv(CIPHER, key, sealed.subarray(0, NONCE_END));
    cipher.setAuthTag(sealed.subarray(NONCE_END, TAG_END));
    return JSON.parse(Buffer.concat([cipher.update(sealed.subarray(TAG_END)), cipher.final()]).toString());
  }

  return {
    get(): ModelReply | undefined {
      const kept = [lasting, brief].find(({ prefix, seconds }) => isFresh(prefix + id, seconds));
      return kept && attempt(() => decrypt(readFileSync(kept.prefix + id)));
    },
    set(reply: ModelReply): void {
      removeStale(folder, (path) => [brief, lasting].find(({ prefix }) => path.startsWith(prefix))?.seconds ?? A_DAY);
      const { prefix, seconds } = reply.verdict === "allow" && !hasScrollback ? lasting : brief;
      if (seconds === 0) return;
      const nonce = randomBytes(NONCE_END);
      const cipher = createCipheriv(CIPHER, key, nonce);
      const content = Buffer.concat([cipher.update(JSON.stringify(reply)), cipher.final()]);
      writePrivate(prefix + id, Buffer.concat([nonce, cipher.getAuthTag(), content]));
    },
  };
}
