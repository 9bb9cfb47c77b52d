"""Runs secure-terminal as it is, and appends to a file each decision that it takes from the hook.

A dialog's text and the status bar cannot be read from outside. Usage: watch.py CHECKOUT DECISIONS
"""
import json, runpy, sys

checkout, decisions = sys.argv[1:]
sys.path.insert(0, f"{checkout}/usr/lib/python3/dist-packages")
from secure_terminal import hook

evaluate = hook.evaluate


def evaluate_and_note(*args, **options):
    decision = evaluate(*args, **options)
    with open(decisions, "a") as file:
        print(json.dumps(decision), file=file)
    return decision


hook.evaluate = evaluate_and_note
sys.argv = [f"{checkout}/usr/bin/secure-terminal"]
runpy.run_path(sys.argv[0], run_name="__main__")
