"""How a word sounds, coarsely enough that a spelling by ear sounds like the word that was meant.

A sound is a string with one character for each phoneme. A short vowel is its usual letter, a
long one is that letter's capital, W and Y are "ow" and "oy", and @ is the weak vowel. C, S, T and N
are "ch", "sh", "th" and "ng". An r after a vowel is left out, as many speakers leave it out.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

_FROM_ARPABET = {
    "AA": "o", "AE": "a", "AH": "u", "AO": "o", "AW": "W", "AY": "I", "EH": "e", "ER": "@r",
    "EY": "A", "IH": "i", "IY": "E", "OW": "O", "OY": "Y", "UH": "U", "UW": "U", "CH": "C",
    "SH": "S", "ZH": "S", "TH": "T", "DH": "T", "NG": "N", "JH": "j", "HH": "h", "Z": "s",
}  # fmt: skip
_VOWELS = "aeiouAEIOUWY@"
# A weak vowel may be written as any short one, and a long vowel as its letter alone.
_HEARD_AS = {"@": "aeiou", "i": "eE@", "E": "ie", "O": "o", "U": "u", "I": "i", "A": "a", "u": "@"}
_SILENT_E = r"(?=[^aeiouwxy]e[sd]?$)"
# At each letter, the first pattern that matches gives its sound.
_FROM_LETTERS = (
    ("^kn|^gn|gn$", "n"), ("^wr", "r"), ("wh", "w"), ("mb$", "m"), ("(?<=.)[ts]s?ion", "S@n"),
    ("ture", "C@r"), ("t?ch", "C"), ("sh|zh|(?<=.)[ct]i(?=[aou])", "S"), ("th", "T"), ("ph", "f"),
    ("dg?(?=j)|(?<=d)$", ""), ("dge?", "j"), ("ng(?!e)", "N"), ("n(?=k)", "N"), ("qu", "kw"),
    ("s?c(?=[eiy])|z", "s"), ("ck|c|q", "k"), ("x", "ks"), ("g(?=[eiy])", "j"), ("igh", "I"),
    ("gh", ""), ("(?<=[^aeiou])le(?=s?$)", "@l"), ("ee|ea|ie|ei|(?<=..[^aeiou])e?y$", "E"),
    ("oo|ew|ue", "U"), ("ai|ay|ey", "A"), ("oa|ow$|o$", "O"), ("ous$", "@s"), ("ou|ow", "W"),
    ("oi|oy", "Y"), ("au|aw", "o"), ("[eiu]r+|(?<=...)[ao]r$", "@r"), (f"a{_SILENT_E}", "A"),
    (f"e{_SILENT_E}", "E"), (f"[iy]{_SILENT_E}|y$", "I"), (f"o{_SILENT_E}", "O"),
    (f"u{_SILENT_E}", "U"), ("(?<=..[^aeiou])e(?=d?$)|(?<=..[^aeiouscghxz])e(?=s$)", ""),
    ("y(?![aeiou])", "i"), ("'", ""),
)  # fmt: skip
_LETTERS = re.compile("|".join(f"({pattern})" for pattern, _ in _FROM_LETTERS))
_DOUBLE = re.compile(r"(.)\1")
_UNHEARD = re.compile(rf"(?<=[{_VOWELS}])[rh](?![{_VOWELS}])|(?<=N)g")
_VOWEL_RUN = re.compile(f"[{_VOWELS}]+")


def sound_of_phonemes(phonemes: Sequence[str]) -> str:
    """From the ARPAbet of the CMU Pronouncing Dictionary."""
    sounds = (
        "@" if phoneme == "AH0" else _FROM_ARPABET.get(phoneme.rstrip("012"), phoneme.lower())
        for phoneme in phonemes
    )
    return _tidied("".join(sounds))


def sound_of_letters(word: str) -> str:
    """How a lower-case word would be read aloud by the commonest rules."""
    return _tidied(_LETTERS.sub(lambda found: _FROM_LETTERS[(found.lastindex or 0) - 1][1], word))


@lru_cache(maxsize=4_000)
def skeleton(sound: str) -> str:
    """The consonants, and where the vowels stand. Learners hear these better than vowels."""
    return _VOWEL_RUN.sub("@", sound)


def clear_differences(typed: str, meant: str) -> int:
    """The edits between two sounds, but for vowels that a listener could not tell apart."""
    return sum(
        op.tag != "replace" or typed[op.src_pos] not in _HEARD_AS.get(meant[op.dest_pos], "")
        for op in Levenshtein.editops(typed, meant)
    )


def _tidied(sound: str) -> str:
    return _UNHEARD.sub("", _DOUBLE.sub(r"\1", sound))
