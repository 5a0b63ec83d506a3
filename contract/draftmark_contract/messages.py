"""The one catalogue of everything that is said to a learner. It is written for level A2."""

import json
from importlib.resources import files
from typing import TypedDict

CATALOGUE: dict[str, str] = {
    message_id: template
    for file in sorted(files(__package__).joinpath("english").iterdir(), key=str)
    for message_id, template in json.loads(file.read_bytes()).items()
}


class Said(TypedDict):
    message: str
    message_id: str
    args: dict[str, str]


def say(message_id: str, **args: str) -> Said:
    return Said(message=CATALOGUE[message_id].format(**args), message_id=message_id, args=args)
