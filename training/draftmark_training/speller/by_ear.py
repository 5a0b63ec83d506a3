"""Made-up misspellings of the kind that a writer makes who has only heard a word."""

import random
from collections.abc import Sequence

# The plain ways to write each ARPAbet phoneme. Other consonants are written as they are named.
_SPELLINGS = {
    "AA": "o o a", "AE": "a", "AH": "u", "AH0": "a e e i o u", "AO": "o or aw", "AW": "ow ou",
    "AY": "i y ai", "EH": "e", "ER": "er er ur ir", "EY": "ay a ei", "IH": "i i i e",
    "IY": "ee ee i e ea", "OW": "o o oa ow", "OY": "oy oi", "UH": "u oo", "UW": "oo u", "DH": "th",
    "HH": "h", "JH": "j j g", "K": "k k c", "S": "s s ss", "Z": "z s", "ZH": "sh j", "F": "f f ff",
    "L": "l l l ll",
}  # fmt: skip
_LONG = {"AY": "i", "EY": "a", "OW": "o"}


def spelt_by_ear(phonemes: Sequence[str], rng: random.Random) -> str:
    plain = [phoneme if phoneme == "AH0" else phoneme.rstrip("012") for phoneme in phonemes]
    letters = [rng.choice(_SPELLINGS.get(one, one.lower()).split()) for one in plain]
    if letters[0] in ("ss", "ff", "ll"):
        letters[0] = letters[0][0]
    if len(plain) > 1 and plain[-2] in _LONG and rng.getrandbits(1):
        letters[-2:] = _LONG[plain[-2]], letters[-1][0], "e"
    return "".join(letters).replace("ngk", "nk").replace("ngg", "ng")
