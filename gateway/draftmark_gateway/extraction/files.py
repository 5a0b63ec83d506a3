"""Chooses a reader by what a file holds, since a name is often wrong."""

import io
import re
import zipfile
from pathlib import PurePath

import chardet

from draftmark_contract.ligatures import without_ligatures
from draftmark_gateway.extraction.extracted import (
    Extracted,
    UnreadableError,
    check_length,
    encrypted,
)
from draftmark_gateway.extraction.markup import read_html

_HTML, _DOCUMENTS = (".html", ".htm", ".xhtml"), (".docx", ".odt", ".pdf")
SUFFIXES = (".txt", *_HTML, *_DOCUMENTS)

_MOST_UNPACKED_BYTES, _MOST_XML_BYTES, _MOST_ENTRIES = 50_000_000, 15_000_000, 2_000
_QUICK_BYTES = 110_000
_PDF, _ARCHIVE = b"%PDF-", b"PK\x03\x04"
# Office's older container, which also wraps a .docx that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# What Notepad and TextEdit offer for English, besides UTF-8.
_ENCODINGS = ["cp1252", "mac-roman", "utf-16", "utf-16-le", "utf-16-be"]
# English has too few bytes beyond ASCII for statistics, but its punctuation gives a code page away.
_PUNCTUATION = {
    encoding: re.compile(
        b"[A-Za-z][,.!?]?(?:%b)" % b"|".join(re.escape(mark.encode(encoding)) for mark in marks)
    )
    for encoding, marks in {
        "cp1252": ("’t", "’s ", "’m ", "’ll", "’ve"),
        **dict.fromkeys(("gb18030", "cp932", "cp949", "big5hkscs"), "’”，。？！"),
    }.items()
}
_DECLARATION = re.compile(rb"<meta[^>]{1,200}charset|<\?xml[^>]{1,200}encoding", re.IGNORECASE)
PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".gif", ".webp", ".tif", ".tiff", ".bmp")


def read_file(name: str, content: bytes) -> Extracted:
    suffix = PurePath(name).suffix.lower()
    if not content:
        return Extracted("")
    if content.lstrip().startswith(_PDF):
        from draftmark_gateway.extraction.pdf import read_pdf

        return read_pdf(content)
    if content.startswith(_ARCHIVE):
        return _read_archive(content)
    if content.startswith(_COMPOUND_FILE):
        if suffix == ".docx" or "EncryptedPackage".encode("utf-16-le") in content:
            raise encrypted()
        raise _unsupported("This is an old Office file, such as .doc.")
    if content.startswith(b"{\\rtf"):
        raise _unsupported("This is rich text (RTF).")
    if suffix in _DOCUMENTS:
        raise broken()
    if suffix in PICTURES:
        raise _unsupported("This is a picture, and only typed text can be read.")
    if suffix not in (*SUFFIXES, ".text", ".md", ""):
        raise _unsupported("This kind of file cannot be read.")
    text = decode(content)
    if suffix in _HTML:
        return read_html(text)
    text = without_ligatures(text)
    check_length(len(text))
    return Extracted(text)


def is_quick_to_read(name: str, content: bytes) -> bool:
    """Plain text of an essay's size, which reaches no parser."""
    return (
        len(content) <= _QUICK_BYTES
        and PurePath(name).suffix.lower() not in _HTML
        and not content.lstrip().startswith((_PDF, _ARCHIVE))
    )


def decode(content: bytes) -> str:
    likely = [name for name, marks in _PUNCTUATION.items() if marks.search(content)] or _ENCODINGS
    found = chardet.detect(
        content,
        include_encodings=None if _DECLARATION.search(content) else ["utf-8", "utf-8-sig", *likely],
        no_match_encoding=likely[0],
        prefer_superset=True,
        max_bytes=len(content),
    )
    if found["encoding"] is None:
        raise UnreadableError(422, "broken_file", "The file is not text. Save it as UTF-8 text.")
    return content.decode(found["encoding"])


def broken() -> UnreadableError:
    detail = "The file is broken or incomplete. Open it, and save it again."
    return UnreadableError(422, "broken_file", detail)


def _unsupported(cause: str) -> UnreadableError:
    detail = f"{cause} Save the essay as .docx, .odt, .pdf, .html or plain .txt."
    return UnreadableError(415, "unsupported_file", detail)


def _read_archive(content: bytes) -> Extracted:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # zipfile unpacks no more than an entry declares, so the declared sizes can be trusted.
        sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
        if (
            len(sizes) > _MOST_ENTRIES
            or sum(sizes.values()) > _MOST_UNPACKED_BYTES
            or sum(size for name, size in sizes.items() if name.endswith(".xml")) > _MOST_XML_BYTES
        ):
            detail = "The file is too large once unpacked. Copy the essay into a new document."
            raise UnreadableError(413, "file_too_large", detail)
        manifest = "META-INF/manifest.xml"
        if any(entry.flag_bits & 1 for entry in archive.infolist()) or (
            manifest in sizes and b"encryption-data" in archive.read(manifest)
        ):
            raise encrypted()
        is_odt = "mimetype" in sizes and b"opendocument.text" in archive.read("mimetype")
    if is_odt:
        from draftmark_gateway.extraction.open_document import read_odt

        return read_odt(content)
    if any(name.startswith("word/") for name in sizes):
        from draftmark_gateway.extraction.word import read_docx

        return read_docx(content)
    raise _unsupported("This archive is not a .docx or .odt document.")
