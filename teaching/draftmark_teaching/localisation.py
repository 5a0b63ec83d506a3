"""Renders feedback in a language, from each message's id and args."""

from collections.abc import Iterator, Mapping
from typing import Any

from draftmark_contract.api import Feedback
from draftmark_contract.messages import CATALOGUE
from draftmark_teaching.catalogues import translate
from draftmark_teaching.languages import choose_language


def templates(tag: str) -> dict[str, str]:
    language = choose_language(tag)
    return {name: translate(name, english, language) for name, english in CATALOGUE.items()}


def render(message_id: str, args: Mapping[str, str], language: str) -> str | None:
    """None for a message of another version, whose id or args this one does not know."""
    try:
        return translate(message_id, CATALOGUE[message_id], language).format_map(args)
    except KeyError:
        return None


def localise(feedback: Feedback | dict[str, Any], tag: str) -> None:
    """Rewrites a reply or its JSON in place. What cannot be rendered keeps its words."""
    reply = _fields(feedback)
    language = reply["language"] = choose_language(tag)
    for fields in _messages(reply):
        for words, id_field in (("message", "message_id"), ("hint", "hint_id")):
            if message_id := fields.get(id_field):
                rendered = render(message_id, fields.get("args", {}), language)
                fields[words] = rendered or fields[words]


def _messages(reply: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for messages in (
        reply.get("errors"),
        reply.get("flags"),
        reply.get("notes"),
        _fields(reply.get("score") or {}).get("reasons"),
        _fields(reply.get("coherence") or {}).get("transitions"),
    ):
        yield from map(_fields, messages or [])


def _fields(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else vars(value)
