"""What a plain install depends on. check_install.sh does the installing."""

import os
import subprocess
import sys
import tomllib
from itertools import chain

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from programs import ROOT

PROJECT, CLIENT = (
    tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
    for folder in (ROOT, ROOT / "client")
)


def test_every_dependency_is_capped_and_locked_to_a_version_that_it_allows():
    pins = map(Requirement, (ROOT / "constraints.txt").read_text("utf-8").splitlines())
    locked = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    lines = chain(PROJECT["dependencies"], *PROJECT["optional-dependencies"].values())
    for requirement in map(Requirement, lines):
        assert {one.operator for one in requirement.specifier} & {"<", "=="}, requirement
        assert locked[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_client_alone_is_the_same_release():
    assert CLIENT["version"] == PROJECT["version"]
    assert set(CLIENT["dependencies"]) <= set(PROJECT["dependencies"])


def test_running_a_model_leaves_nothing_in_the_home_folder(tmp_path):
    code = (
        "from draftmark_analysis.registry import ModelRegistry;"
        "ModelRegistry().reader.parse([('Hello', '.')])"
    )
    kept = {name: os.environ[name] for name in ("PYTHONPATH", "SYSTEMROOT") if name in os.environ}
    subprocess.run([sys.executable, "-c", code], env=kept | {"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.iterdir())
