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

export function readRedisCommand([command = "", first = "", ...rest]: readonly string[]): DataAction | undefined {
  switch (command.toUpperCase()) {
    case "FLUSHALL":
      return data("flush", "every database");
    // Memcached
    case "FLUSH_ALL":
    case "FLUSHDB":
      return data("flush");
    case "SHUTDOWN":
      return /^abort$/i.test(first) ? undefined : data("shutdown");
    case "DEBUG":
      return /^(?:segfault|panic|oom|restart|crash-and-recover)$/i.test(first) ? data("shutdown") : undefined;
    case "CLUSTER":
      if (/^(?:forget|del-node)$/i.test(first)) return data("drop-object", "a node of the cluster");
      return /^(?:reset|flushslots)$/i.test(first) ? data("drop-object", "the node's cluster state") : undefined;
    case "FUNCTION":
      return /^flush$/i.test(first) ? data("drop-object", "every function library") : undefined;
    // A new replica throws its own keys away.
    case "REPLICAOF":
    case "SLAVEOF":
      return /^\d+$/.test(rest[0] ?? "") ? data("flush", "every database") : undefined;
    case "ACL":
      return /^deluser$/i.test(first) ? data("drop-object", rest[0]) : undefined;
    case "FT.DROPINDEX":
      return data("drop-object", first);
    case "EVAL":
      return readLua(first, rest);
    case "CLIENT":
      return /^kill type normal$/i.test([first, ...rest].join(" ")) ? data("end-sessions") : undefined;
    case "CONFIG":
      return /^(?:set|rewrite)$/i.test(first) ? data("update-some") : undefined;
    default:
      if (DELETES_KEYS.includes(command.toUpperCase())) return data("delete-some");
      return OVERWRITES_KEYS.includes(command.toUpperCase()) ? data("update-some") : undefined;
  }
}

function readLua(script: string, args: readonly string[]): DataAction | undefined {
  const calls = (command: string) => new RegExp(`call\\(\\s*['"](?:${command})['"]`, "i").test(script);
  const everyKey = args.includes("*") || /['"]\*['"]/.test(script);
  return calls("flushall|flushdb") || (calls("del|unlink") && calls("keys") && everyKey) ? data("flush") : undefined;
}
