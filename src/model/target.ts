/** The cluster, account, database or machine that a command reaches. Nothing in it is a secret. */
export interface Target {
  readonly kind: "cluster" | "account" | "workspace" | "docker" | "database" | "environment" | "machine" | "app";
  /** As a message shows it: `prod-eu/payments`. */
  readonly name: string;
  /** Its parts and other names, any of which may tell what it is: a context, its namespace, its server. */
  readonly aliases: readonly string[];
  /** By its nature it is made to be thrown away, as a kind cluster is. */
  readonly isThrowaway?: boolean;
  /** It only suggests where the command goes, as a folder called `prod` does. */
  readonly isHint?: boolean;
}

/** The names that a policy lists. `*` is any text. */
export interface TargetPatterns {
  readonly production: readonly string[];
  readonly disposable: readonly string[];
}

/** A target as it is judged. */
export interface JudgedTarget extends Target {
  readonly standing: "production" | "disposable" | "other";
  /** False if it rests on a file that the tool may not follow. It is then never named, and spares nothing. */
  readonly isCertain: boolean;
}
