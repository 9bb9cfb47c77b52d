/** What `action` returns, or undefined if it throws. Only for work whose cause of failure does not matter. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
