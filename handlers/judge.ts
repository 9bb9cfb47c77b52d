import { readFlags } from "../src/hosts/flags.ts";
import { serve } from "../src/hosts/serve.ts";
import { judge } from "../src/judge/judge.ts";

const { modelCommand } = readFlags(process.argv.slice(2));

serve("secondlook-judge", (line, caller, deployment) => judge(line, caller, deployment, modelCommand));
