"""The paragraphs of the two XML formats: the official publication, and Word's DOCX."""

import io
import zipfile
import zlib
from typing import Any

from lxml import etree

from parliament_assets.ingest.texts.limits import UnreadableDocument
from parliament_assets.sources.protocol import MAX_DOCUMENT_BYTES

PUBLICATION_ROOTS = {"officiele-publicatie", "kamerstuk", "kamerwrk"}
NOT_BODY = ("metadata", "kamerstukkop", "dossier", "frontm", "noot", "voetnoot", "ondertekening", "ondtek")
INLINE = ("nadruk", "extref", "intref", "dossierref", "inf", "sup", "unl", "datum", "naam", "voornaam", "achternaam")
BREAK = "\x85"  # ends a paragraph; a newline in XML does not

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
WORD_SIGNS = {
    f"{WORD}p": BREAK,
    f"{WORD}br": BREAK,
    f"{WORD}cr": BREAK,
    f"{WORD}tab": " ",
    f"{WORD}noBreakHyphen": "-",
    f"{WORD}numPr": "• ",
}


def xml_paragraphs(data: bytes) -> list[str]:
    root = _parse(data)
    if root.tag not in PUBLICATION_ROOTS:
        raise UnreadableDocument("not an official publication")
    for heading in root.findall(".//stuk/titel"):
        heading.clear()
    etree.strip_elements(root, *NOT_BODY, "stuknr", "datumtekst", with_tail=False)
    etree.strip_tags(root, *INLINE)
    return BREAK.join(root.itertext()).split(BREAK)


def docx_paragraphs(data: bytes) -> list[str]:
    """Page headers, footers and footnotes are other members of the archive, so they are never read."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = archive.getinfo("word/document.xml")
            # Other methods unpack without a bound, and Word never writes them.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UnreadableDocument("not a readable DOCX file")
            with archive.open(member) as file:
                document = file.read(MAX_DOCUMENT_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError):
        raise UnreadableDocument("not a readable DOCX file") from None
    if len(document) > MAX_DOCUMENT_BYTES:
        raise UnreadableDocument(f"larger than {MAX_DOCUMENT_BYTES // 1_000_000} MB when unpacked")
    root = _parse(document)
    etree.strip_elements(root, f"{WORD}txbxContent", f"{WORD}moveFrom")
    pieces = (WORD_SIGNS.get(element.tag, element.text or "") for element in root.iter(f"{WORD}t", *WORD_SIGNS))
    return "".join(pieces).split(BREAK)


def _parse(data: bytes) -> Any:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        raise UnreadableDocument("not XML, PDF or DOCX, or broken") from None
    if next(root.iter(etree.Entity), None) is not None:
        raise UnreadableDocument("XML with entities of its own")
    return root
