import { type Action, type DataAction, data } from "./action.ts";

const WORD = /"((?:[^"\\]|\\.)*)"?|'([^']*)'?|[^\s;]+/g;
const DELETES_KEYS = ["DEL", "UNLINK", "GETDEL", "HDEL", "SREM", "ZREM", "LREM", "LTRIM", "XDEL", "XTRIM", "EXPIRE"];
const OVERWRITES_KEYS = ["SET", "SETEX", "MSET", "GETSET", "HSET", "HMSET", "LSET", "RENAME", "SWAPDB"];

/** Reads Redis commands, one a line. */
export function readRedis(code: string): Action[] {
  return code.split("\n").flatMap((line) => {
    const words = Array.from(line.matchAll(WORD), (word) => word[1] ?? word[2] ?? word[0]);
    return readRedisCommand(words) ?? [];
  });
}

export function readRedisCommand([typed = "", first = "", ...rest]: readonly string[]): DataAction | undefined {
  const command = typed.toUpperCase();
  const isAction = (...actions: string[]) => actions.includes(first.toLowerCase());
  switch (command) {
    case "FLUSHALL":
      return data("flush", "every database");
    // Memcached
    case "FLUSH_ALL":
    case "FLUSHDB":
      return data("flush");
    case "SHUTDOWN":
      return isAction("abort") ? undefined : data("shutdown");
    case "DEBUG":
      return isAction("segfault", "panic", "oom", "restart", "crash-and-recover") ? data("shutdown") : undefined;
    case "CLUSTER":
      if (isAction("forget", "del-node")) return data("drop-object", "a node of the cluster");
      return isAction("reset", "flushslots") ? data("drop-object", "the node's cluster state") : undefined;
    case "FUNCTION":
      return isAction("flush") ? data("drop-object", "every function library") : undefined;
    // A new replica throws its own keys away.
    case "REPLICAOF":
    case "SLAVEOF":
      return /^\d+$/.test(rest[0] ?? "") ? data("flush", "every database") : undefined;
    case "ACL":
      return isAction("deluser") ? data("drop-object", rest[0]) : undefined;
    case "FT.DROPINDEX":
      return data("drop-object", first);
    case "EVAL":
      return readLua(first, rest);
    case "CLIENT":
      return /^kill type normal$/i.test([first, ...rest].join(" ")) ? data("end-sessions") : undefined;
    case "CONFIG":
      return isAction("set", "rewrite") ? data("update-some") : undefined;
    default:
      if (DELETES_KEYS.includes(command)) return data("delete-some");
      return OVERWRITES_KEYS.includes(command) ? data("update-some") : undefined;
  }
}

function readLua(script: string, args: readonly string[]): DataAction | undefined {
  const calls = (command: string) => new RegExp(`call\\(\\s*['"](?:${command})['"]`, "i").test(script);
  const everyKey = args.includes("*") || /['"]\*['"]/.test(script);
  return calls("flushall|flushdb") || (calls("del|unlink") && calls("keys") && everyKey) ? data("flush") : undefined;
}
