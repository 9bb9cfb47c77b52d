import { closeSync, constants, openSync, readSync, writeSync } from "node:fs";
import { ReadStream } from "node:tty";

/** What was typed or pasted before the question showed is no answer to it. */
function discardTypedKeys(): void {
  const keys = openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    while (readSync(keys, Buffer.alloc(4096)) > 0);
  } catch {
    // None are left.
  }
  closeSync(keys);
}

/** Shows `text` and waits for one key. Ctrl-C is a key like any other here. */
export function readKey(text: string): string {
  const modes = new ReadStream(openSync("/dev/tty", "r")).setRawMode(true);
  try {
    discardTypedKeys();
    const terminal = openSync("/dev/tty", "r+");
    writeSync(terminal, text);
    // Room for a whole escape sequence, so that none of it is left for the shell.
    const key = Buffer.alloc(64);
    return key.toString("utf8", 0, readSync(terminal, key));
  } finally {
    modes.setRawMode(false);
  }
}
