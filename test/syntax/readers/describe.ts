/** Actions as one short string, so that a table of cases stays readable. `?` is a computed part. */
export function summary(actions) {
  // What only production asks about is tested with the targets.
  const risks = actions.filter(({ loss }) => !["delete-some", "update-some", "alter"].includes(loss));
  return risks.map(describeAction).join("; ").replaceAll("\uE000", "?");
}

function describeAction(action) {
  if (action.kind === "shell") return `sh ${action.script.trim()}`;
  if (action.kind === "exec") return `exec ${action.argv.join("|")}`;
  if (action.kind === "delete") return `${action.recursive ? "rm-r" : "rm"} ${action.path}`;
  if (action.kind === "write") return `${action.append ? "edit" : "write"} ${action.path}`;
  return action.kind === "run" ? `run ${action.origin}` : `${action.loss} ${action.object ?? ""}`.trim();
}

/** Rows of `code ==> summary`, with `⏎` for a line break and `´` for a backtick. No arrow means no action. */
export function table(strings) {
  const rows = strings.raw[0].trim().replaceAll("´", "`").replaceAll("$‹", "${").split("\n");
  return rows.map((row) => row.trim().split(" ==> ")).map(([code, want = ""]) => [code.replaceAll("⏎", "\n"), want]);
}
