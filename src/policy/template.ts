/** What `secondlook policy init` writes. As it stands it changes nothing. */
export const TEMPLATE = `# secondlook's policy. Check it with: secondlook policy check
version = 1

# profile = "strict"                  # or "default", "read-only"
# observe = true                      # only report what would have been refused
# undo = false                        # keep no copies of the files that a line takes
# checkpoints = false                 # keep none of unsaved work before scripts and unknown programs
# deny = ["shutdown", "git push"]
# allow_only = ["git", "npm", "ls"]
# sandbox = "~/project"

# [rules]                             # ids and families: secondlook rules
# "git.reset-hard" = "block"

# [targets]                           # clusters, profiles, databases and machines
# production = ["shop-eu-*"]
# disposable = ["review-*"]

# [[protect]]
# path = "~/Documents"
# verdict = "block"

# [[custom]]
# id = "deploy-production"
# program = "deploy"
# subcommand = "production"
# reason = "Deploys to production."
# matches = ["deploy production"]
# ignores = ["deploy staging"]

# [[exception]]
# rule = "git"
# cwd = "~/scratch"

# [[handler]]                         # a program of your own that also judges each line
# command = "/usr/bin/python3 ~/hooks/mine.py"
`;
