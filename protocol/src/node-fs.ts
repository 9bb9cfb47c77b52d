/** `node:fs`, loaded on first use. In a compiled handler, loading it takes as long as judging a line. */
export const nodeFs = () => process.getBuiltinModule("node:fs");
