export { isSecretFile } from "../base/secrets/files.ts";
