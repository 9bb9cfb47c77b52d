// The terminal does not say which tab a line is typed in. It is our parent, though, and its other children are the
// tabs' shells, so /proc shows what each tab is running. This runs on every Enter.
import { folderOf, processOf, procNames, procText, wordsOf } from "../../base/os/processes.ts";
import type { Seat } from "../../model/caller.ts";

/** The program in the foreground of one tab. */
export interface Tab {
  readonly pid: number;
  readonly words: readonly string[];
  /** The process that the terminal started in the tab. */
  readonly shell: number;
}

export interface Tabs {
  /** False if our parent has no tabs, as when a request is piped in. */
  readonly isTerminal: boolean;
  /** The tabs that the line may be typed in. */
  readonly matching: readonly Tab[];
  /** False if the parent has more threads or children than we look at. */
  readonly isComplete: boolean;
}

const MOST_THREADS = 64;
const MOST_CHILDREN = 128;

/** The foreground process of the terminal that `pid` leads, if it leads one. */
function foregroundOf(pid: number): Omit<Tab, "words">[] {
  const { session, foreground = 0 } = processOf(pid) ?? {};
  return session === pid && foreground > 0 ? [{ pid: foreground, shell: pid }] : [];
}

/** `cwd` is the request's, which is the folder of the tab's foreground process. */
export function findTabs(cwd: string, parent = process.ppid): Tabs {
  const threads = procNames(`${parent}/task`);
  const children = threads
    .slice(0, MOST_THREADS)
    .flatMap((thread) => procText(`${parent}/task/${thread}/children`).split(" ", MOST_CHILDREN + 2))
    .map(Number)
    .filter((pid) => pid > 0 && pid !== process.pid);
  const foregrounds = children.slice(0, MOST_CHILDREN).flatMap(foregroundOf);
  // The terminal sends no folder where it cannot read one, as behind `sudo`. If it is confined, that is any tab.
  const inFolder = foregrounds.filter(({ pid }) => (folderOf(pid) ?? "") === cwd);
  const matching = inFolder.length === 0 && cwd === "" ? foregrounds : inFolder;
  return {
    isTerminal: foregrounds.length > 0,
    matching: matching.map((tab) => ({ ...tab, words: wordsOf(tab.pid) })),
    isComplete: threads.length <= MOST_THREADS && children.length <= MOST_CHILDREN,
  };
}

/** The tab's shell, named as its snippet names it, if only one can be meant. Else the window and the folder. */
export function seatOf({ isTerminal, isComplete, matching: [tab, other] }: Tabs, cwd: string): Seat | undefined {
  if (tab && !other && isComplete) return { id: `shell ${tab.shell}`, shell: tab.shell };
  return isTerminal ? { id: `window ${process.ppid} ${cwd}` } : undefined;
}
