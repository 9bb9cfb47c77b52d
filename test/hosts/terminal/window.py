"""Stands in for secure-terminal: runs each tab on a pseudo-terminal, and calls the hook as its own child.

Reads one JSON order a line, and answers each with one JSON line.
"""
import contextlib, fcntl, glob, json, os, pty, re, select, signal, struct, subprocess, sys, termios, time

hook, width, transcripts = json.loads(sys.argv[1]), int(sys.argv[2]), sys.argv[3] == "on"
tabs = []
# The hook and the shells inherit this.
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
ESCAPE = re.compile(r"\x1b\][^\x07\x1b]*(\x07|\x1b\\)|\x1b\[[0-?]*[ -/]*[@-~]|\x1b[(]?[0-~]|\x07")


class Tab:
    def __init__(self, argv, cwd):
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            os.chdir(cwd)
            os.execvp(argv[0], argv)
        os.set_inheritable(self.fd, False)
        # So wide that only we wrap.
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", 40, 1000, 0, 0))
        self.output, self.unsent = b"", ""

    def rows(self):
        for text in ESCAPE.sub("", self.output.decode(errors="replace")).split("\n"):
            row, column = [], 0
            for character in text:
                if character in "\r\b":
                    column = max(column - 1, 0) if character == "\b" else 0
                else:
                    row[column : column + 1], column = character, column + 1
            line = "".join(row[:column]) if column else "".join(row).rstrip()
            yield from (line[at : at + width] for at in range(0, len(line) or 1, width))

    def wait_for(self, pattern, start):
        deadline = time.time() + 20
        while not re.search(pattern, seen := ESCAPE.sub("", self.output[start:].decode(errors="replace")), re.S):
            if not select.select([self.fd], [], [], max(deadline - time.time(), 0))[0]:
                raise TimeoutError(f"Expected {pattern} in {seen!r}")
            self.output += os.read(self.fd, 65536)
        return seen

    def press(self, keys, pattern):
        start = len(self.output)
        os.write(self.fd, keys.encode())
        return self.wait_for(pattern, start)

    def is_asleep(self):
        try:
            stats = [open(path).read() for path in glob.glob(f"/proc/{os.tcgetpgrp(self.fd)}/task/*/stat")]
        except OSError:
            return False
        return all(stat.rsplit(") ")[-1][0] == "S" for stat in stats)

    def wait_until_asleep(self):
        """A person is slow enough for the program to be waiting for the next key."""
        quiet = 0
        while quiet < 3:
            if select.select([self.fd], [], [], 0.005)[0]:
                self.output, quiet = self.output + os.read(self.fd, 65536), 0
            else:
                quiet = quiet + 1 if self.is_asleep() else 0

    def folder(self):
        try:
            return os.readlink(f"/proc/{os.tcgetpgrp(self.fd)}/cwd")
        except OSError:
            return ""

    def ask_hook(self, command):
        request = {"version": 1, "command": command, "cwd": self.folder(), "tab": ""}
        # With pipes, no stderr, and the window's own folder, variables, session and signals. An error fails the test.
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "timeout": 30}
        call = lambda: json.loads(subprocess.run(hook, input=json.dumps(request).encode(), **streams).stdout)
        reply = call()
        if reply["verdict"] != "need_transcript":
            return {**reply, "calls": 1}
        request["transcript"] = "\n".join(list(self.rows())[-40:]) if transcripts else ""
        return {**call(), "calls": 2}


def obey(order):
    if "open" in order:
        tabs.append(Tab(order["open"], order["cwd"]))
        return {"seen": tabs[-1].wait_for(order["until"], 0)}
    tab = tabs[order["tab"]]
    if "keys" in order:
        # The terminal keeps a key that is pressed without Enter, and sends it in front of the next line.
        tab.unsent = order["keys"] if len(order["keys"]) == 1 and order["keys"].isalpha() else ""
        tab.wait_until_asleep()
        return {"seen": tab.press(order["keys"], order["until"])}
    tab.wait_until_asleep()
    tab.press(order["line"], re.escape(order["line"][-1]))
    tab.wait_until_asleep()
    reply = tab.ask_hook(tab.unsent + order["line"])
    tab.unsent = ""
    if reply["verdict"] == "allow" or (reply["verdict"] == "ask" and order.get("confirm")):
        return {**reply, "seen": tab.press("\r", order["until"])}
    tab.press("\x15", ".")
    tab.wait_until_asleep()
    return reply


for line in sys.stdin:
    try:
        print(json.dumps(obey(json.loads(line))), flush=True)
    except Exception as error:
        print(json.dumps({"error": repr(error)}), flush=True)
for tab in tabs:
    os.close(tab.fd)
# With SIGCHLD ignored, this waits for every child and then fails.
with contextlib.suppress(ChildProcessError):
    os.wait()
