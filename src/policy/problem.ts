/** A mistake in a file that a person wrote. */
export interface Problem {
  readonly file: string;
  readonly line?: number;
  readonly message: string;
  readonly fix: string;
}

// A project's file, and its folder's name, come from whoever wrote the repository.
const plain = (text: string) => text.replace(/[\p{Cc}\p{Cf}]/gu, "?").slice(0, 300);

export const describeProblem = ({ file, line, message, fix }: Problem): string =>
  `${plain(file)}${line ? `:${line}` : ""}: ${plain(message)}. ${plain(fix)}`;

/** What is shown with a verdict for as long as there is a mistake. */
export function noteProblems([first, ...others]: readonly Problem[]): string | undefined {
  const more = others.length > 0 ? ` ("secondlook policy check" lists ${others.length} more.)` : "";
  return first && `Policy mistake: ${describeProblem(first)}${more}`;
}
