"""What the tests of the pages share between browsers."""

import os
from pathlib import Path

SIZES = {
    "desktop": {"width": 1360, "height": 900},
    "laptop": {"width": 1366, "height": 625},
    "phone": {"width": 360, "height": 740},
}
RANDOM_EDITS = (Path(__file__).parent / "random_edits.js").read_text("utf-8")


def screenshot_path(name, folder):
    """Set SCREENSHOTS to a folder to keep the pictures."""
    return Path(os.environ.get("SCREENSHOTS", folder)) / f"{name}.png"
