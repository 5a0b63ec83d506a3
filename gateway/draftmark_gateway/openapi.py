"""What the OpenAPI document says that FastAPI cannot infer."""

import json
from importlib.resources import files
from typing import Any

from fastapi import FastAPI

from draftmark_contract.api import LEARNER_HEADER

_LEARNER = {
    "name": LEARNER_HEADER,
    "in": "header",
    "description": "Gives this learner a rate limit of their own, within the key's.",
    "schema": {"type": "string"},
}


def describe(app: FastAPI) -> None:
    inferred = app.openapi

    def document() -> dict[str, Any]:
        whole = inferred()
        whole["components"]["securitySchemes"] = {
            "key": {"type": "http", "scheme": "bearer", "description": "An API key or a JWT."}
        }
        example = json.loads(files(__package__).joinpath("example_reply.json").read_bytes())
        whole["components"]["schemas"]["Feedback"]["examples"] = [example]
        for operations in whole["paths"].values():
            if post := operations.get("post"):
                # An open gateway needs no key.
                post |= {"security": [{"key": []}, {}], "parameters": [_LEARNER]}
        return whole

    app.openapi = document  # type: ignore[method-assign]
