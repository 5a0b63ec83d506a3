"""The manual's lists are those of the code."""

import re
from pathlib import Path

import pytest

from draftmark_contract.api import FeedbackRequest
from draftmark_contract.categories import CATEGORIES
from draftmark_contract.messages import CATALOGUE
from draftmark_server.settings import ClassroomSettings, GatewaySettings, ServiceSettings

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def test_every_category_is_documented_and_has_a_hint():
    for name, category in CATEGORIES.items():
        assert f"| `{name}` | {' | '.join(category[1:])} |" in page("errors")
        assert f"hint.{name}" in CATALOGUE


def test_every_setting_and_request_field_is_documented():
    settings = {
        f"DRAFTMARK_{name.upper()}": field.description
        for kind in (GatewaySettings, ServiceSettings, ClassroomSettings)
        for name, field in kind.model_fields.items()
    }
    assert dict(re.findall(r"\| `(DRAFTMARK_\w+)` \| .*? \| (.*) \|", page("running"))) == settings
    assert [
        name for name in FeedbackRequest.model_fields if f"| `{name}` |" not in page("api")
    ] == []


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda path: path.name
)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", path.read_text("utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]
