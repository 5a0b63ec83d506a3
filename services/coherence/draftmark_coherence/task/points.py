"""The things that a prompt tells the writer to do, from its list or from its prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_coherence.task.word_range import LENGTH
from draftmark_contract.api import MOST_POINTS


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_VERBS = frozenset(
    """
    accept account acknowledge add address admit advise agree analyse analyze announce answer
    anticipate apologise apologize apply argue arrange ask assess begin book cancel challenge check
    choose cite clarify close comment compare complain concede conclude confess confirm congratulate
    consider contain contrast convey convince correct cover criticise criticize decide decline
    defend define demand describe detail disagree discuss draw emphasise emphasize encourage end
    enquire establish estimate evaluate examine explain explore express find finish give greet
    highlight identify illustrate imagine include indicate inform inquire insist introduce invite
    judge justify let list make mention name note object offer open order outline persuade pick
    point praise predict present promise propose provide put question raise rate reach react
    reassure rebut recall recommend recount refer reflect refuse refute reject relate remind report
    request respond reveal say set share show sketch specify speculate start state stress suggest
    sum summarise summarize support sympathise sympathize talk tell thank think trace try turn urge
    warn weigh welcome wish write
    """.split()  # noqa: SIM905
)
# These may govern a list of topics: "mention the food, the service and the prices".
_LISTING = _pattern(
    r"(?:(?:write|talk|think|say something|tell \w+(?: \w+)?|ask(?: \w+)?) about|comment(?:ing)? on"
    r"|include|mention|cover|contain|describe|discuss|give|state|outline|consider|explain"
    r"|tell (?:him|her|them|us)|say|assess|evaluate|provide|specify|address|ask for)\b"
)
_GENRE = (
    r"(?:e-?mail|letter|note|message|text|reply|answer|response|essay|composition|story|report"
    r"|review|article|proposal|post|postcard|card|paragraph|description|piece|entry|blog|notice)"
)
_FRAME = _pattern(
    r"(?:write|e-?mail|text|message|send|leave|reply|respond|post|review|draft|compose|prepare"
    r"|produce|contact|create|answer (?:the|this|him|her|his|one))\b"
)
_LEAD_IN = _pattern(
    rf"(?:(?:in (?:it|(?:your|the|this|an?) (?:\w+ )?{_GENRE})|then|also|and|but|first(?:ly)?|next"
    r"|as an? \w+(?: \w+){0,2}(?=,)"
    r"|second(?:ly)?|finally|lastly|now|please|after that|at the end|briefly|politely"
    r"|(?:do not|don't) forget to|remember to|be sure to|try to|make sure (?:that )?(?:you|to)"
    rf"|(?:you|it|(?:your|the) (?:\w+ )?{_GENRE}) (?:should|must|needs? to|ha(?:ve|s) to|ought to))"
    r"\b[,:]? ?)+"
)
# How to write, not what to say.
_RUBRIC = _pattern(
    r"(?:do not|don't|you (?:do not|don't)|use|aim|keep|spend|check your|read|put the question"
    r"|length|word (?:count|limit))\b|(?:begin|start) your|.*\b(?:(?:in)?formal|appropriate) "
    r"(?:style|language|tone|register)|(?:write|answer) (?:in|one of|this question|an answer to)\b"
    r"|(?:write|discuss|explain|in|why(?: not)?|why or why not)\W*$|make sure|imagine (?:that )?you"
)
_ASKS = r"(?:what|when|where|why|who|whom|whose|which|how|whether|if)\b"
_QUESTION_WORD = _pattern(_ASKS)
_QUESTION = _pattern(rf"{_ASKS}|(?:is|are|was|were|do|does|did|can|will|would|should|have|has)\b")
_NOUN_PHRASE = _pattern(r"(?:the|an?|your|its|their|his|her|one|two|three|any|some)\b")
_OBJECT = _pattern(rf"{_NOUN_PHRASE.pattern}|(?:him|them|us|yourself|something|between)\b")
_SELDOM_IMPERATIVE = frozenset({"be", "have", "do", "like", "near", "last", "down", "up", "while"})
_MARKER = r"(?:[-–—*•·●▪◦‣■○►➢✓\uf0b7]|\(?(?:\d{1,2}|[a-hA-H])\)|(?:\d{1,2}|[a-h])\.(?!\d))"
_ITEM = re.compile(rf"{_MARKER} ?(?=\D)")
_INLINE_ITEM = re.compile(r" (?=[•●▪\uf0b7]|\(?(?:\d|[a-e])\) |(?<=[.:?] )\d\. )")
_STEM = _pattern(
    rf"\b(?:should|must|to|about|include|mention|cover|say|explain|describe|discuss|consider|and"
    rf"|points|questions|notes|following|her|him|them|in it|in your {_GENRE}),? ?:$"
)
_SENTENCE_END = re.compile(
    r"(?<=[.?!])(?<!\bM[rs]\.)(?<!\b[DS][rt]\.)(?<!Mrs\.)(?<!e\.g\.)[)'\"]? "
)
_QUOTATION = re.compile(r"(?<!\w)(['\"])(?=\w).{1,400}?[.?!]\1(?!\w)")
_JOINT = _pattern(r"((?:[,;] (?:and |but )?| and | but | as well as )(?:then |also |finally,? )?)")
_TAIL = _pattern(
    r": |,? (?:in which you(?: should)?|and|to|that|which|with) |, | (?=\w+ing\b)| [-–—] "
)
_LENGTH_PHRASE = _pattern(rf"\(?(?:\b(?:in|of|using) )?(?:{LENGTH.pattern})\)?")
_POINTS_ELSEWHERE = _pattern(r"(?:the following(?: \w+)?|these words|this sentence|below|…)\W*$")
_LONGEST_POINT = 500


class _Instruction(NamedTuple):
    points: list[str]
    frames: bool  # it names the text to write
    asks: bool = False


def points_in(prompt: str, lexicon: Lexicon) -> list[str]:
    """A title or a lone question has none: it is the subject, and relevance speaks for it."""
    plain = prompt.translate(str.maketrans("‘’“”", "''\"\""))
    lines = _lines(plain)
    points = _listed(lines) or _in_prose(lines, lexicon)
    # "Begin with these words" points at something that it does not hold.
    points = [point for point in points if not _POINTS_ELSEWHERE.search(point)]
    return [point[:_LONGEST_POINT] for point in dict.fromkeys(points)][:MOST_POINTS]


def _lines(prompt: str) -> list[str]:
    """Wrapped lines are joined, and a list that was typed on one line is taken apart."""
    lines: list[str] = []
    for line in (" ".join(line.split()) for line in prompt.splitlines()):
        if ": - " in line or line.count(" - ") > 2:
            line = line.replace(" - ", " • ")
        wrapped = lines and len(lines[-1]) > 55 and lines[-1][-1] not in ".?!:;"
        if wrapped and line[:1].islower() and not _ITEM.match(line):
            lines[-1] += f" {line}"
        elif line:
            lines += _INLINE_ITEM.split(line)
    return lines


def _listed(lines: list[str]) -> list[str]:
    items = [line[marker.end() :] for line in lines if (marker := _ITEM.match(line))]
    if len(items) < 2:
        # A list from a web page or a word processor may have lost its bullets.
        stem = next((n for n, line in enumerate(lines) if _STEM.search(line)), len(lines))
        items = [line for line in lines[stem + 1 :] if not _QUOTATION.match(line)]
        if any(len(item) > 100 or _SENTENCE_END.search(item) for item in items[:-1]):
            return []
    firsts = (_SENTENCE_END.split(item) for item in items)
    items = [" ".join(filter(_is_content, map(_without_length, parts))) for parts in firsts]
    points = [point for point in map(_trimmed, items) if any(map(str.isalpha, point))]
    return points if len(points) > 1 else []


def _is_content(sentence: str) -> bool:
    closing = re.match(rf"(?i)(?:now )?write (?:your|an?|the) (?:\w+ )?{_GENRE}\W*$", sentence)
    return not closing and not _RUBRIC.match(sentence)


def _in_prose(lines: list[str], lexicon: Lexicon) -> list[str]:
    # A quoted statement or letter is what the task is about, not what it tells the writer to do.
    unquoted = (_QUOTATION.sub(_questions_of, line) for line in lines)
    sentences = (one for line in unquoted for one in _SENTENCE_END.split(line))
    found = [one for text in sentences if (one := _instruction(_without_length(text), lexicon))]
    if not found:
        return []
    first, later = found[0], [point for one in found[1:] for point in one.points]
    # "Describe your town. Where is it? What can you do there?" opens with its subject.
    is_subject = len(first.points) == 1 and len(later) > 1
    if first.asks:
        is_subject = is_subject and not found[1].asks
    elif not first.frames:
        is_subject = is_subject and (found[1].asks or len(found[1].points) > 1)
    points = later if is_subject else first.points + later
    return [] if len(points) == 1 and not first.frames and first.points else points


def _questions_of(quotation: re.Match[str]) -> str:
    """A friend's several questions are there to be answered."""
    inside = quotation[0][1:-1]
    return f". {inside}" if inside.count("?") > 1 else "…."


def _instruction(sentence: str, lexicon: Lexicon) -> _Instruction | None:
    lead_in = _LEAD_IN.match(sentence := sentence.lstrip(" ,:"))
    text = sentence[lead_in.end() :] if lead_in else sentence
    if not text or _RUBRIC.match(text):
        # "Write in 80 words, saying…" still has points in its tail.
        tail = _tail(text, lexicon) if text.lower().startswith("write") else []
        return _Instruction(tail, frames=True) if tail else None
    if _FRAME.match(text):
        tail = _tail(text, lexicon)
        if not tail and re.match(r"(?i)write about [^,]+,", text):
            tail = _split(text, lexicon)
        return _Instruction(tail, frames=True)
    if text.endswith("?"):
        return _Instruction(_questions(text.rpartition(": ")[2]), frames=False, asks=True)
    if _starts_with_verb(text, lexicon):
        has_tail = re.match(r"[^,:]+(: |, \w+ing )", text) and not re.match(r"\w+( about)?:", text)
        tail = _tail(text, lexicon) if has_tail else []
        return _Instruction(tail if len(tail) > 1 else _split(text, lexicon), frames=False)
    if wish := re.search(rf"(?:wants?|would like) to know (?={_ASKS})", text):
        return _Instruction(_split(f"say {text[wish.end() :]}", lexicon), frames=True)
    if asked := re.search(r"(?:asked|asks|wants) you to (write .*)", text):
        return _Instruction(_tail(asked[1], lexicon), frames=True)
    return None


def _tail(frame: str, lexicon: Lexicon) -> list[str]:
    """The points that follow the text's name: "Write a note, telling him… and asking…"."""
    for joint in _TAIL.finditer(frame):
        rest = frame[joint.end() :]
        if lead_in := _LEAD_IN.match(rest):
            rest = rest[lead_in.end() :]
        if joint[0] == ": " and rest.endswith("?"):
            return _questions(rest)
        inflected = _imperative(rest, lexicon) != rest
        follows_preposition = frame[: joint.start()].endswith((" about", " on", " of", " for"))
        if _starts_with_verb(_imperative(rest, lexicon), lexicon) and not follows_preposition:
            return _split(_imperative(rest, lexicon), lexicon, inflected)
        if joint[0] in (": ", " with ") and re.match(r"[^,]+,[^,]+(,| and )", rest):
            return _split(f"mention {rest}", lexicon)
    return []


def _questions(text: str) -> list[str]:
    parts = re.split(
        rf"(?i)(?:, (?:and )?|(?<!where)(?<!when)(?<!how) and )(?={_ASKS} \w+ \w)", text
    )
    if not _QUESTION.match(parts[0]) or parts[0].lower().startswith("if"):
        parts = [text]
    return [f"{part.rstrip('?')}?" for part in parts]


def _split(text: str, lexicon: Lexicon, inflected: bool = False) -> list[str]:
    """One point for each verb, each question word and each item of a list."""
    first, *rest = _JOINT.split(_trimmed(text))
    pieces = list(zip(rest[::2], rest[1::2], strict=True))
    if inflected:
        pieces = [(joint, _imperative(piece, lexicon)) for joint, piece in pieces]
    clauses: list[list[tuple[str, str]]] = [[("", first)]]
    for joint, piece in pieces:
        # "Give your name and address" has one verb.
        if _starts_with_verb(piece, lexicon) and (" " in piece or piece.endswith(("ise", "ize"))):
            clauses.append([("", piece)])
        else:
            clauses[-1].append((joint, piece))
    return [_trimmed(point) for clause in clauses for point in _items(clause)]


def _items(clause: list[tuple[str, str]]) -> Iterator[str]:
    point = clause[0][1]
    listing, asking = _LISTING.match(point), re.search(rf"(?i) {_ASKS}", point)
    verb = listing[0] if listing else point[: asking.start()] if asking else point.split()[0]
    if asking and asking.start() < 20:
        verb = point[: asking.start()].rstrip(":")
    is_list = len(clause) > 2 and clause[1][0][0] in ",;"
    for joint, piece in clause[1:]:
        # In "say when and where it was", the first word cannot stand alone.
        complete = not re.search(rf"(?i)\b{_ASKS}$", point) or joint.startswith(", and")
        asks = _QUESTION_WORD.match(piece) and " " in piece
        aside = joint == ", " and not is_list and piece.startswith(("which", "who ", "if"))
        parallel = (
            listing and not asking and _NOUN_PHRASE.match(point[listing.end() :].lstrip(": "))
        )
        named = (is_list and listing) or (parallel and _NOUN_PHRASE.match(piece))
        if complete and not aside and (asks or named or joint[0] == ";"):
            yield point
            point = f"{verb.lower()} {piece}"
        else:
            point += joint + piece
    yield point


def _starts_with_verb(text: str, lexicon: Lexicon) -> bool:
    """A verb that tasks often use, or any other that has an object."""
    word, _, rest = text.lower().partition(" ")
    is_verb = lexicon.inflect(word, "base") == word and word not in _SELDOM_IMPERATIVE
    return word.rstrip(":,.") in _VERBS or (is_verb and bool(_OBJECT.match(rest)))


def _imperative(text: str, lexicon: Lexicon) -> str:
    word, space, rest = text.partition(" ")
    plain = lexicon.lemma(word.rstrip(","), "verb") + "," * word.endswith(",") + space + rest
    inflected = word.rstrip(",").endswith(("ing", "s"))
    return plain if inflected and _starts_with_verb(plain, lexicon) else text


def _without_length(sentence: str) -> str:
    return re.sub(r" (?=[.,:])", "", " ".join(_LENGTH_PHRASE.sub("", sentence).split()))


def _trimmed(point: str) -> str:
    point = re.sub(r"^(\w+): ", r"\1 ", point.strip(" .,;:"))
    return point.removesuffix(" and").removeprefix("and ").rstrip(",;")
