import { guard } from "../src/guard/guard.ts";
import { serve } from "../src/hosts/serve.ts";

serve("secondlook-rules", (line, caller) => guard(line, caller));
