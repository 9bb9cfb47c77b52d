"""The least that a Python handler does: imports json and re, and tries seven patterns."""
import json
import re
import sys

PATTERNS = [
    r"\brm\s+-\w*r\w*\s+/(\s|$)",
    r"\b(curl|wget)\b[^|]*\|\s*(sudo\s+)?(ba)?sh\b",
    r"\bgit\s+push\b.*--force(\s|$)",
    r"\bgit\s+reset\s+--hard\b",
    r"\bmkfs\b",
    r"\bdd\b.*\bof=/dev/",
    r"\bchmod\s+(-R\s+)?777\b",
]

command = json.load(sys.stdin)["command"]
flagged = any(re.search(pattern, command) for pattern in PATTERNS)
print(json.dumps({"verdict": "ask" if flagged else "allow"}))
