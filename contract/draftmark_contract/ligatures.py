"""Ligatures as letters. Text gets them from a PDF, whether it is uploaded or pasted."""

import re
import unicodedata

# Word's PDFs in Calibri give these glyphs the code points of unrelated letters.
_CALIBRI = {"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "ƞ": "tf", "Ō": "ft"}
# Ō is also a real letter, at the start of a name such as Ōsaka.
_LIGATURE = re.compile(r"[ﬀ-ﬆ]|(?<=[A-Za-z])[ƟƩƫƞ]|[ƟƩƫƞ](?=[a-z])|(?<=[A-Za-z])Ō(?![A-Z])")


def without_ligatures(text: str) -> str:
    return _LIGATURE.sub(
        lambda match: _CALIBRI.get(match[0]) or unicodedata.normalize("NFKC", match[0]), text
    )
