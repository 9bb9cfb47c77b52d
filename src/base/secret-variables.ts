const SECRET_NAME = /pass|pwd.|secret|token|key|credential|auth|cookie|session|private|salt|dsn/i;
const PATH_NAME = /(?:dir|path|file|home|folder|root)$/i;

/** Whether a variable's value must stay out of messages, the log and prompts. A path is none, whatever it leads to. */
export const holdsSecret = (name: string, value: string): boolean =>
  /:\/\/[^/\s]*@/.test(value) || (SECRET_NAME.test(name) && !(PATH_NAME.test(name) && /^[~./]|^$/.test(value)));
