"""An essay in each kind of file."""

import html
import io
import zipfile

import docx
from fpdf import FPDF


def paragraphs(text):
    return text.strip().split("\n\n")


def as_html(text):
    body = "".join(f"<p>{html.escape(one)}</p>\n" for one in paragraphs(text))
    return f"<html><title>Essay</title>{body.replace(',' + chr(10), ',<br>')}</html>".encode()


def as_docx(text, xml=()):
    document = docx.Document()
    for paragraph in paragraphs(text):
        document.add_paragraph(paragraph)
    for element in xml:
        declared = element.replace(">", f" {docx.oxml.ns.nsdecls('w')}>", 1)
        document.element.body.insert(-1, docx.oxml.parse_xml(declared))
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def as_archive(entries):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return content.getvalue()


def as_odt(text, xml="", manifest="<manifest/>"):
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
    def header(self):
        if self.running:
            self.text(20, 12, "Class 9B homework")

    def footer(self):
        self.text(100, 287, f"Page {self.page_no()}")


def as_pdf(text, size=12, spacing=1.3, gap=4, align="L", running=False, password=None):
    pdf = _WithRunningText()
    pdf.running = running
    pdf.core_fonts_encoding = "cp1252"
    pdf.set_margin(25)
    pdf.set_font("Times", size=size)
    if password:
        pdf.set_encryption(password, password)
    pdf.add_page()
    for paragraph in paragraphs(text):
        pdf.multi_cell(0, pdf.font_size * spacing, paragraph, align=align, new_x="LMARGIN")
        pdf.ln(gap)
    return bytes(pdf.output())
