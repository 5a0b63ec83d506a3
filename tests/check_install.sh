#!/usr/bin/env bash
# Install from the wheel and from the git URL, outside the checkout, and assess an essay with each.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$checkout/docs/examples/essay.txt" .

cat > assess_offline.py <<'PYTHON'
import contextlib, importlib.util, io, json, socket, sys

def refuse_network(event, arguments):
    opens = event == "socket.__new__" and arguments[1] in (socket.AF_INET, socket.AF_INET6)
    if opens or event == "socket.getaddrinfo":
        raise RuntimeError(f"{event} during an offline assessment")

sys.addaudithook(refuse_network)
assert not any(map(importlib.util.find_spec, ("torch", "sklearn")))
from draftmark.main import main

with contextlib.redirect_stdout(io.StringIO()) as out:
    main(["assess", "essay.txt", "--json"])
reply = json.loads(out.getvalue())
assert set(reply["parts"].values()) == {"ok"} and reply["errors"], reply["parts"]
PYTHON

"${PYTHON:-python3}" -m venv builder
builder/bin/pip wheel --quiet --no-deps --wheel-dir wheels "$checkout"
for source in wheels/*.whl "git+file://$checkout"; do
  "${PYTHON:-python3}" -m venv --clear installed
  installed/bin/pip install --quiet --constraint "$checkout/constraints.txt" "$source"
  installed/bin/draftmark --version
  installed/bin/python assess_offline.py
  echo "Installed from $source: all four parts, offline."
done
