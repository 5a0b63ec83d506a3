"""A gateway on loopback whose services find a fixed list of errors, for tests of the pages."""

import asyncio
import json
import re
import socket
import threading
from contextlib import contextmanager

import httpx
import uvicorn

from draftmark_contract.messages import CATALOGUE, say
from made_up_services import gateway
from servers import eventually

TEXT = """Dear Sam,

My brother swim in the sea every day. We live in a beautifull town, and my sister work in a \
bakery. Last week she buyed new bike. It is more bigger than mine.

The buses is always full, so I walk. I have some informations about the trains. Gonna send it asap.

Best wishes,
Ana"""
PROMPT = "Write to Sam. Describe your town, say how you travel, and invite Sam to visit."
# The words, their correction, the category and the lesson. The first matters most.
ERRORS = [
    ("swim", "swims", "verb_agreement", "third-person-s"),
    ("beautifull", "beautiful", "spelling", None),
    ("work", "works", "verb_agreement", "third-person-s"),
    ("buyed", "bought", "inflection", "irregular-past"),
    ("informations", "information", "noun_number", None),
    ("(?<!a )new bike", "a new bike", "article", None),
    ("more bigger", "bigger", "extra_word", None),
    ("(?<=buses )is", "are", "verb_agreement", None),
]


def spans(pattern, text):
    return [{"start": one.start(), "end": one.end()} for one in re.finditer(pattern, text)]


def sentences(text):
    return spans(r"[^\s.!?][^.!?\n]*[.!?]?", text)


def errors(text, prompt):
    found = [
        span
        | {"text": text[span["start"] : span["end"]], "suggestions": [fix], "category": category}
        | {"message": f"Write “{fix}” here.", "message_id": "made.up", "lesson": lesson}
        | {"hint": CATALOGUE[f"hint.{category}"], "hint_id": f"hint.{category}"}
        | {"confidence": 0.9, "priority": priority, "source": "editor"}
        for priority, (words, fix, category, lesson) in enumerate(ERRORS, 1)
        for span in spans(rf"\b{words}\b", text)
    ]
    suspects = [span | {"text": "it", "confidence": 0.5} for span in spans(r"(?<=send )it", text)]
    return {"errors": sorted(found, key=lambda one: one["start"]), "suspects": suspects}


def score(text, prompt):
    reasons = [
        say("strength.punctuation")
        | {"kind": "strength", "evidence": spans("bakery|trains", text)},
    ]
    is_off_topic = "Sam" not in text
    return {
        "score": {
            "value": max(1, 40 - len(errors(text, prompt)["errors"])),
            "cefr": "A2",
            "cefr_range": ["A2", "B1"],
            "fce_mark": 15,
            "target": {"level": "B1", "met": False, "fraction": None if is_off_topic else 0.6},
            "traits": {"cohesion": 2.6, "syntax": 2.2, "vocabulary": 2.9, "grammar": 1.8},
            "reasons": reasons,
            "vocabulary": {"A1": 28, "A2": 9, "B1": 3, "B2": 1, "C1": 0, "C2": 0},
        }
    }


def sentence_scores(text, prompt):
    bands = ("good", "weak", "acceptable")
    scored = enumerate(sentences(text))
    return {"sentences": [span | {"score": 0.5, "band": bands[n % 3]} for n, span in scored]}


def coherence(text, prompt):
    points = [
        {"text": "describe your town", "status": "covered", "evidence": spans("We live.*?,", text)},
        {"text": "say how you travel", "status": "unsure"},
        {"text": "invite Sam to visit", "status": "missing"},
    ]
    note = {"kind": "register", "text": "asap", "suggestions": ["soon"], "message_id": "made.up"}
    task = {"points": points, "word_range": {"fewest": 80, "most": 120, "met": False}}
    return {
        "coherence": {"score": 0.8, "transitions": []},
        "task": task if prompt else None,
        "notes": [span | note | {"message": "“asap” is chat."} for span in spans("asap", text)],
    }


ASSESSORS = {
    "script-scorer": score,
    "sentence-scorer": sentence_scores,
    "error-detector": errors,
    "coherence": coherence,
}


class Tutor:
    """The services answer only while `awake` is set, and those in `broken` fail."""

    def __init__(self):
        self.url, self.requests, self.broken, self.awake = None, [], set(), threading.Event()
        self.awake.set()

    def handler(self, name):
        async def answer(request):
            asked = json.loads(request.content)
            if name == "error-detector":
                self.requests.append(asked)
            while not self.awake.is_set():
                await asyncio.sleep(0.02)
            fields = ASSESSORS[name](asked["text"], asked.get("prompt"))
            reply = {"model": "abc", "word_count": len(asked["text"].split()), **fields}
            return httpx.Response(500 if name in self.broken else 200, json=reply)

        return answer


@contextmanager
def tutoring(**settings):
    tutor = Tutor()
    app = gateway({name: tutor.handler(name) for name in ASSESSORS}, **settings)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        tutor.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            eventually(lambda: server.started)
            yield tutor
        finally:
            tutor.awake.set()
            server.should_exit = True
            thread.join()
