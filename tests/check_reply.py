"""Fails unless standard input is full feedback on an essay that has errors."""

import json
import sys

reply = json.load(sys.stdin)
assert set(reply["parts"].values()) == {"ok"} and reply["errors"], reply["parts"]
