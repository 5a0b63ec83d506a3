"""The compose file's commands, run with no container engine. check_image.sh builds the image."""

import json
import os
import re
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx

from programs import ROOT, background, run
from samples import LETTER
from servers import eventually, free_port, status_of


def test_the_dockerfile_is_clean():
    assert run("hadolint", ROOT / "Dockerfile") == ""


def test_the_composed_services_work_together_in_a_clean_environment(tmp_path):
    keys = {"DRAFTMARK_API_KEYS": "mine", "DRAFTMARK_GATEWAY_KEY": "classrooms"}
    composed = run(
        "docker-compose",
        "--profile",
        "*",
        "config",
        "--format",
        "json",
        cwd=ROOT,
        env=os.environ
        | keys
        | {"FORWARDED_ALLOW_IPS": "172.18.0.1", "DRAFTMARK_SECURE_COOKIES": "false"},
    )
    services = json.loads(composed)["services"]
    assert all(Path(one["source"]).is_file() for one in services.pop("prometheus")["volumes"])
    # Services that build one tag race each other.
    assert all("image" not in one for one in services.values())
    for name in ("gateway", "classroom"):
        assert services[name]["environment"]["FORWARDED_ALLOW_IPS"] == "172.18.0.1"
    assert services["classroom"]["environment"]["DRAFTMARK_SECURE_COOKIES"] == "false"
    ports = {name: str(free_port()) for name in services}
    path = {"PATH": str(Path(sys.executable).parent), "PYTHONPATH": os.getenv("PYTHONPATH", "")}

    def here(text, name):
        """Each container's host name and port 8000 become a port on loopback."""
        for other, port in ports.items():
            text = text.replace(f"//{other}:8000", f"//127.0.0.1:{port}")
        return re.sub(r"\b8000\b", ports[name], text).replace("0.0.0.0", "127.0.0.1")

    with ExitStack() as stack:
        for name, service in services.items():
            settings = {
                key: here(value, name) for key, value in service.get("environment", {}).items()
            }
            command = [here(word, name) for word in service["command"]]
            stack.enter_context(
                background("draftmark", *command, env=path | settings, cwd=tmp_path)
            )
        for name, service in services.items():
            eventually(lambda port=ports[name]: status_of(f"http://127.0.0.1:{port}/healthz"), 120)
            run(*(here(word, name) for word in service["healthcheck"]["test"][1:]), env=path)
        with httpx.Client(
            base_url=f"http://127.0.0.1:{ports['gateway']}", trust_env=False, timeout=60
        ) as client:
            upload = {"url": "/v1/feedback/file", "files": {"file": ("a.txt", LETTER)}}
            assert client.post(**upload).status_code == 401
            for key in keys.values():
                reply = client.post(**upload, headers={"Authorization": f"Bearer {key}"})
                assert reply.json()["status"] == "complete"
            assert client.get("/assets/icon.svg").status_code == 200
        assert status_of(f"http://127.0.0.1:{ports['classroom']}/sign-in") == 200
