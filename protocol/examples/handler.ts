import { defineHandler } from "@secondlook/protocol/handler";

defineHandler(({ command }) => {
  if (!/^git push .*--force( |$)/.test(command)) return { verdict: "allow" };
  const suggestion = command.replace(/--force( |$)/, "--force-with-lease$1");
  return { verdict: "ask", message: "Overwrites the remote's history.", suggestion };
});
