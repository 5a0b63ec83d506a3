#!/usr/bin/env bash
# Install as users do, outside the checkout, and assess an essay offline with each install.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server" 2>/dev/null; rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$checkout/docs/examples/essay.txt" .
python=${PYTHON:-python3}

# Runs a command with an empty environment and home folder. It fails if any process, in Python or
# in native code, connects or sends to a network address, or if anything is left in that folder.
offline() {
  local home trace
  home=$(mktemp -d -p "$scratch") trace=$(mktemp -p "$scratch")
  strace --follow-forks --seccomp-bpf --trace=connect,sendto,sendmsg,sendmmsg --output "$trace" \
    env -i HOME="$home" "$@" || return
  ! { grep AF_INET "$trace" || find "$home" -mindepth 1 | grep .; } >&2
}

install() {
  "$python" -m venv "$1"
  "$1/bin/pip" install --quiet "${@:2}"
}

lacks() {
  "$1/bin/python" -c 'import importlib.util, sys
assert not [name for name in sys.argv[1:] if importlib.util.find_spec(name)]' "${@:2}"
}

install client "git+file://$checkout#subdirectory=client"
lacks client draftmark draftmark_models draftmark_server fastapi numpy onnxruntime

# The check itself must be able to fail.
offline client/bin/python -c pass
for fault in \
  'import socket; s = socket.create_server(("127.0.0.1", 0)); socket.socket().connect(s.getsockname())' \
  'import pathlib; (pathlib.Path.home() / ".cache").mkdir()'; do
  client/bin/python -c "import os; os.environ['HOME'] = '$(mktemp -d -p "$scratch")'; $fault"
  if offline client/bin/python -c "$fault" 2>/dev/null; then
    echo "The offline check missed this: $fault" >&2
    exit 1
  fi
done

client/bin/pip wheel --quiet --no-deps --wheel-dir wheels "$checkout"
install locked --constraint "$checkout/constraints.txt" wheels/*.whl
install newest "git+file://$checkout"
for venv in locked newest; do
  lacks $venv torch sklearn
  offline $venv/bin/draftmark assess essay.txt --json | "$python" "$checkout/tests/check_reply.py"
  echo "With the $venv dependencies: all four parts, offline."
done

port=$("$python" -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
offline DRAFTMARK_DRAIN_SECONDS=0 /bin/sh -c \
  "echo \$\$ > pid; exec newest/bin/draftmark serve --port $port" &
watched=$!
until [ -s pid ]; do sleep 0.1; done
server=$(cat pid)
client/bin/python - "$port" <<'PYTHON' | "$python" "$checkout/tests/check_reply.py"
import pathlib, sys
from draftmark_client import Client

with Client(f"http://127.0.0.1:{sys.argv[1]}", retries=8, most_wait=200) as client:
    print(client.feedback(pathlib.Path("essay.txt").read_text("utf-8")).model_dump_json())
PYTHON
kill "$server"
server=
wait "$watched"
echo "The client alone got all four parts from a server that stayed offline."
