"""The one catalogue of everything that is said to a learner. It is written for level A2."""

import json
from importlib.resources import files
from typing import TypedDict

CATALOGUE: dict[str, str] = json.loads(files(__package__).joinpath("messages.json").read_bytes())


class Said(TypedDict):
    message: str
    message_id: str
    args: dict[str, str]


def say(message_id: str, **args: str) -> Said:
    return Said(message=CATALOGUE[message_id].format(**args), message_id=message_id, args=args)
