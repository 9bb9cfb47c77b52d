#!/usr/bin/python3
import json
import re
import sys

# On an error, write no reply: the terminal then applies its own fail mode.
request = json.load(sys.stdin)
if request["version"] != 1:
    sys.exit("unknown protocol version")

command = request["command"]
reply = {"verdict": "allow"}
if re.match(r"git push .*--force( |$)", command):
    reply = {"verdict": "ask", "message": "Overwrites the remote's history."}
    suggestion = re.sub(r"--force( |$)", r"--force-with-lease\1", command, count=1)
    # The terminal would drop any other character, which makes another command.
    if re.fullmatch(r"[ -~]{1,1000}", suggestion):
        reply["suggestion"] = suggestion

json.dump(reply, sys.stdout)
