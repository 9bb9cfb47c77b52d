"""Times one process for each line of JSON on stdin, starting it as secure-terminal does.

Starting it from Node would add Node's own fork, which takes longer than a handler.
"""
import json
import subprocess
import sys
import time

for line in sys.stdin:
    job = json.loads(line)
    request = job["input"].encode()
    start = time.perf_counter()
    done = subprocess.run(job["argv"], input=request, cwd=job["cwd"], env=job["env"], capture_output=True)
    milliseconds = (time.perf_counter() - start) * 1000
    output = (done.stdout + done.stderr).decode(errors="replace")
    print(json.dumps({"milliseconds": milliseconds, "output": output}), flush=True)
