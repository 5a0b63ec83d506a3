"""An essay in each kind of file."""

import html
import io
import zipfile
from collections.abc import Callable, Mapping, Sequence

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF


def paragraphs(text: str) -> list[str]:
    return text.strip().split("\n\n")


def as_html(text: str) -> bytes:
    body = "".join(f"<p>{html.escape(one)}</p>\n" for one in paragraphs(text))
    return f"<html><title>Essay</title>{body.replace(',' + chr(10), ',<br>')}</html>".encode()


def as_docx(text: str, xml: Sequence[str] = ()) -> bytes:
    document = docx.Document()
    for paragraph in paragraphs(text):
        document.add_paragraph(paragraph)
    for element in xml:
        declared = element.replace(">", f" {nsdecls('w')}>", 1)
        document.element.body.insert(-1, parse_xml(declared))
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def as_archive(entries: Mapping[str, str]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return content.getvalue()


def as_odt(text: str, xml: str = "", manifest: str = "<manifest/>") -> bytes:
    body = "".join(f"<text:p>{html.escape(one)}</text:p>" for one in paragraphs(text))
    body = body.replace("\n", "<text:line-break/>")
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "table")
    )
    return as_archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": manifest,
            "content.xml": f"<office:document-content {spaces}><office:body><office:text>"
            f"{body}{xml}</office:text></office:body></office:document-content>",
        }
    )


class _WithRunningText(FPDF):
    running = False

    def header(self) -> None:
        if self.running:
            self.text(20, 12, "Class 9B homework")

    def footer(self) -> None:
        self.text(100, 287, f"Page {self.page_no()}")


def as_pdf(
    text: str,
    size: int = 12,
    spacing: float = 1.3,
    align: str = "L",
    running: bool = False,
    password: str = "",
) -> bytes:
    pdf = _WithRunningText()
    pdf.running = running
    pdf.core_fonts_encoding = "cp1252"
    pdf.set_margin(25)
    pdf.set_font("Times", size=size)
    if password:
        pdf.set_encryption(password, password)
    pdf.add_page()
    for paragraph in paragraphs(text.encode("cp1252", "replace").decode("cp1252")):
        pdf.multi_cell(0, pdf.font_size * spacing, paragraph, align=align, new_x="LMARGIN")
        pdf.ln(4)
    return bytes(pdf.output())


FORMS: dict[str, Callable[[str], bytes]] = {
    "txt": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "html": as_html,
    "docx": as_docx,
    "odt": as_odt,
    "pdf": as_pdf,
}
