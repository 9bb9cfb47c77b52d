export type Environment = Readonly<Record<string, string | undefined>>;

/** Where settings and state live. The user's folders are absent when neither HOME nor XDG names them. */
export interface Places {
  readonly home: string | undefined;
  /** Put in front of `/etc` and `/usr`. Empty unless `--system-root` names a staging or test tree. */
  readonly systemRoot: string;
  readonly configHome: string | undefined;
  readonly stateHome: string | undefined;
  readonly dataHome: string | undefined;
}

const absolute = (path: string | undefined) => (path?.startsWith("/") ? path : undefined);

export function findPlaces(env: Environment, systemRoot = ""): Places {
  const home = absolute(env.HOME)?.replace(/(?<=.)\/+$/, "");
  const underHome = (folder: string) => home && `${home}/${folder}`;
  return {
    home,
    systemRoot,
    configHome: absolute(env.XDG_CONFIG_HOME) ?? underHome(".config"),
    stateHome: absolute(env.XDG_STATE_HOME) ?? underHome(".local/state"),
    dataHome: absolute(env.XDG_DATA_HOME) ?? underHome(".local/share"),
  };
}
