"""Times one process for each line of JSON on stdin, starting it as secure-terminal does.

Starting it from Node would add Node's own fork, which takes longer than a handler.
"""
import json
import os
import pty
import subprocess
import sys
import time

tab = None


def open_tab(job):
    """A handler knows the terminal by its other children: shells on a terminal of their own."""
    pid, terminal = pty.fork()
    if pid == 0:
        os.chdir(job["cwd"])
        os.execve("/bin/bash", ["bash", "--norc"], job["env"])
    os.read(terminal, 100)
    return terminal


def call(job, request):
    done = subprocess.run(job["argv"], input=request, cwd=job["cwd"], env=job["env"], capture_output=True)
    return done.stdout + done.stderr


for line in sys.stdin:
    job = json.loads(line)
    if "screen" in job:
        tab = tab or open_tab(job)
    request = job["input"].encode()
    start = time.perf_counter()
    output = call(job, request)
    if "screen" in job and b"need_transcript" in output:
        first = json.loads(request)
        output = call(job, json.dumps({**first, "transcript": job["screen"] + first["command"]}).encode())
    milliseconds = (time.perf_counter() - start) * 1000
    print(json.dumps({"milliseconds": milliseconds, "output": output.decode(errors="replace")}), flush=True)
