#!/bin/sh
# Plain sh cannot decode JSON, so this matches the encoded line. Use jq for anything finer.
request=$(cat)
has() { printf '%s\n' "$request" | grep -Eq "$1"; }

# On an error, write no reply: the terminal then applies its own fail mode.
has '"version": *1 *[,}]' && has '"command": *"' || exit 1

if has '"command": *"git push ([^"\\]|\\.)*--force[ "]'; then
  echo '{"verdict":"ask","message":"Overwrites the history of the remote."}'
else
  echo '{"verdict":"allow"}'
fi
