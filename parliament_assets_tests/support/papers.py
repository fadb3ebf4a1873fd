"""One paper in each of the formats that the source serves."""

import io
import zipfile
from xml.sax.saxutils import escape


def as_xml(paragraphs):
    body = "".join(f"<al>{escape(paragraph)}</al>" for paragraph in paragraphs)
    return (
        "<officiele-publicatie><kamerstuk><dossier><titel>Waterbeleid</titel></dossier><stuk><stuknr>Nr. 7</stuknr>"
        f"<titel>MOTIE VAN HET LID REIGER</titel><algemeen>{body}</algemeen></stuk></kamerstuk></officiele-publicatie>"
    ).encode()


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def as_docx(paragraphs):
    """Word cuts a paragraph into runs anywhere, also inside a word."""
    body = "".join(
        f"<w:p><w:r><w:t>{escape(text[:5])}</w:t></w:r><w:r><w:t>{escape(text[5:])}</w:t></w:r></w:p>"
        for text in paragraphs
    )
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped("word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>')


def printed(lines, top=560):
    """Lines down a page, as (x, y, size, text); '' leaves a line blank."""
    return [(220, top - 11 * number, 9, line) for number, line in enumerate(lines) if line]


def as_pdf(*pages):
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        stream = "\n".join(
            f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET" for x, y, size, text in page
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F {font}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    file, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{file}{index}trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF".encode()
