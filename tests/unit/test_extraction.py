import html
import io

import pytest
from fpdf import FPDF
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from draftmark_benchmarks.documents import as_archive, as_docx, as_odt, as_pdf
from draftmark_gateway.extraction.extracted import UnreadableError
from draftmark_gateway.extraction.files import read_file
from draftmark_gateway.extraction.markup import read_html
from samples import ADVANCED, INTERMEDIATE

WORD = """<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><meta charset=utf-8>
<!--[if gte mso 9]><xml><w:View>Normal</w:View></xml><![endif]--><style><!-- p{margin:0} --></style>
</head><body><p class=MsoNormal>I like<span style='mso-spacerun:yes'> </span>my
town<a class=msocomanchor href="#_msocom_1">[T1]</a>.<o:p></o:p></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p>
<p><![if !supportLists]><span style='font-family:Symbol'><span style='mso-list:
Ignore'>o<span>&nbsp; </span></span></span><![endif]>It <del>are</del><ins>is</ins> small.</p>
<div style='mso-element:comment-list'><p>Well done</p></div></body></html>"""
GOOGLE_DOCS = """<meta charset="utf-8"><b style="font-weight:normal" id="docs-internal-guid-1"><p
dir="ltr"><span style="white-space:pre;white-space:pre-wrap">I like my to</span><span
style="font-weight:700">wn.</span><sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup></p><br><ul><li
aria-level="1"><p role="presentation"><span>It is small.</span></p></li></ul></b><div><p><a
href="#cmnt_ref1" id="cmnt1">[a]</a><span>Well done</span></p></div>"""
PICTURE = f'<img alt="a > b" src="data:image/png;base64,{"QUJD" * 500_000}">'
MOODLE = f'<p dir="ltr">I like {PICTURE} my town.<br></p><p><br></p><p>It is small.&nbsp;</p>'
CANVAS = """<ol>\r\n<li>I like <a href="/x">my town<span class="screenreader-only"> (Links to an
external site.)</span></a>.\r\n<li>It is small.\r\n</ol><script>if (a<b) x("</p>")</script>"""


@pytest.mark.parametrize("source", [WORD, GOOGLE_DOCS, MOODLE, CANVAS], ids=range(4))
def test_html_as_editors_write_it(source):
    assert read_html(source).text == "I like my town.\n\nIt is small."


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("My <b>fri</b>end&nbsp;is", "My friend\u00a0is"),
        ("R&D &amp; 3 < 4 &#128021;&rsquo; AT&T", "R&D & 3 < 4 🐕’ AT&T"),
        ("Yours,<br />Ana", "Yours,\nAna"),
        ("<table><tr><td>One<td>Two</table>Three", "One\n\nTwo\n\nThree"),
        ("<pre>One\nTwo</pre>", "One\nTwo"),
        ("<p hidden>No<p>Yes <![odd]>", "Yes"),
    ],
)
def test_html_reads_as_a_browser_shows_it(source, text):
    assert read_html(source).text == text


PIECES = ["<p>", "</p>", "<b>", "</b>", "<br>", "<!-- x -->", "&amp;", "&nbsp;", "&", "<", "\r\n"]


@given(st.lists(st.sampled_from([*PIECES, " ", "  ", "word", "e\u0301", "🐕"])).map("".join))
def test_every_letter_maps_back_to_its_source(source):
    text, _, runs = read_html(source)
    for start, end, first, last in runs:
        assert text[start:end] == html.unescape(source[first:last]) or source[first:last].isspace()
    assert "".join(text[start:end] for start, end, *_ in runs) == text.replace("\n", "")
    assert [at for run in runs for at in run[2:]] == sorted(at for run in runs for at in run[2:])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"])
def test_text_as_notepad_and_textedit_save_it(encoding):
    text = f"{INTERMEDIATE}\r\nIt’s a “cheap” meal – I don’t pay £5."
    assert read_file("a.TXT", text.encode(encoding)).text == text


def test_a_word_file_with_tracked_changes_and_a_table():
    changed = """<w:p><w:pPr><w:tabs><w:tab w:val="left" w:pos="9"/></w:tabs><w:rPr><w:del/></w:rPr>
      </w:pPr><w:r><w:t xml:space="preserve">It </w:t></w:r><w:del><w:r><w:delText>are</w:delText>
      </w:r></w:del><w:ins><w:r><w:t>is</w:t></w:r></w:ins>
      <w:moveFrom><w:r><w:t>small</w:t></w:r></w:moveFrom>
      <w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r></w:p>"""
    moved = "<w:p><w:moveTo><w:r><w:tab/><w:t>small.</w:t></w:r></w:moveTo></w:p>"
    cell = "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>"
    table = f"<w:tbl><w:tr>{cell.format('One')}{cell.format('Two')}</w:tr></w:tbl>"
    content = as_docx("My town.", [changed, moved, table])
    assert read_file("a.docx", content).text == "My town.\n\nIt is small.\n\nOne\n\nTwo"


def test_an_open_document_with_tracked_changes_a_comment_and_a_table():
    xml = """<text:tracked-changes><text:changed-region><text:deletion><text:p>are</text:p>
      </text:deletion></text:changed-region></text:tracked-changes><text:p>It<text:s/><text:change
      /><text:span>i</text:span>s <office:annotation><text:p>No</text:p></office:annotation><text:a
      >small</text:a>.</text:p><table:table><table:table-row><table:table-cell><text:p>One</text:p>
      </table:table-cell></table:table-row></table:table>"""
    assert read_file("a.odt", as_odt("My town.", xml)).text == "My town.\n\nIt is small.\n\nOne"


@pytest.mark.parametrize(
    "layout", [{}, {"align": "J", "size": 10}, {"size": 16, "spacing": 2.4, "running": True}]
)
def test_a_pdf_gives_back_its_paragraphs(layout):
    assert read_file("a.pdf", as_pdf(ADVANCED, **layout)).text == ADVANCED


def scan():
    picture, pdf = io.BytesIO(), FPDF()
    Image.new("L", (20, 28), 200).save(picture, "PNG")
    pdf.add_page()
    pdf.image(picture, 0, 0, 210, 297)
    return bytes(pdf.output())


@pytest.mark.parametrize(
    ("name", "make", "code"),
    [
        ("a.pdf", scan, "scanned_file"),
        ("a.pdf", lambda: as_pdf("Hello.", password="secret"), "encrypted_file"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0" + bytes(500), "encrypted_file"),
        ("a.odt", lambda: as_odt("Hello.", manifest="<encryption-data/>"), "encrypted_file"),
        ("a.docx", lambda: as_archive({"word/document.xml": " " * 20_000_000}), "file_too_large"),
        ("a.docx", lambda: as_docx("word " * 11_000), "text_too_long"),
        ("a.docx", lambda: b"Hello.", "broken_file"),
        ("a.txt", lambda: b"{\\rtf1 Hello.}", "unsupported_file"),
        ("a.png", lambda: b"\x89PNG", "unsupported_file"),
        ("a.zip", lambda: as_archive({"a.txt": "Hello."}), "unsupported_file"),
    ],
)
def test_an_unreadable_file_names_its_cause(name, make, code):
    with pytest.raises(UnreadableError) as raised:
        read_file(name, make())
    assert raised.value.args[1] == code


@pytest.mark.parametrize("encoding", ["gbk", "cp932", "cp949", "cp950"])
@pytest.mark.parametrize(
    "text", ["I don’t know.", f"{ADVANCED} It’s “cheap”，I think。"], ids=[0, 1]
)
def test_text_as_east_asian_windows_saves_it(encoding, text):
    assert read_file("a.txt", text.encode(encoding)).text == text


def test_html_in_the_charset_that_it_declares():
    page = '<meta charset="windows-1251"><p>My name is Иван.</p>'.encode("cp1251")
    assert read_file("a.html", page).text == "My name is Иван."


def test_calibris_ligatures_are_letters():
    assert read_file("a.txt", "AŌer Ōsaka, a beƩer staƟon".encode()).text == (
        "After Ōsaka, a better station"
    )


def paragraph(text, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


def text_box(text):
    box = f"<w:txbxContent>{paragraph(text)}</w:txbxContent>"
    return f"<w:p><w:r><w:pict>{box}</w:pict></w:r></w:p>"


PLACEHOLDER = f"""<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>
  <w:sdtContent>{paragraph("Type here.")}</w:sdtContent></w:sdt>"""


@pytest.mark.parametrize(
    "xml",
    [
        [paragraph("I", '<w:framePr w:dropCap="drop"/>'), paragraph("t is small.")],
        [PLACEHOLDER, paragraph("It is small.")],
        [text_box("It is small.")],
        [text_box("A caption"), paragraph("It is small.")],
    ],
    ids=["drop cap", "placeholder", "essay in a box", "caption in a box"],
)
def test_a_word_file_reads_as_word_shows_it(xml):
    assert read_file("a.docx", as_docx("", xml)).text == "It is small."


def test_strict_ooxml_with_a_dangling_relationship():
    strict = "http://purl.oclc.org/ooxml"
    links = '<Relationships><Relationship Type="{}" Target="{}"/></Relationships>'.format
    content = as_archive(
        {
            "_rels/.rels": links(f"{strict}/officeDocument", "/word/main.xml"),
            "word/_rels/main.xml.rels": links(f"{strict}/image", "../NULL"),
            "word/main.xml": f"""<w:document xmlns:w="{strict}/wordprocessingml/main">
              <w:body>{paragraph("It is small.")}</w:body></w:document>""",
        }
    )
    assert read_file("a.docx", content).text == "It is small."


def test_one_page_loses_its_header_and_a_page_number_inside_the_margin():
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Helvetica", size=11)
    pdf.text(25, 15, "Hill School, spring term")
    pdf.text(105, 250, "1")
    pdf.set_xy(25, 25)
    text = ADVANCED.split("\n\n")[0]
    pdf.multi_cell(160, 6, text)
    assert read_file("a.pdf", bytes(pdf.output())).text == text
