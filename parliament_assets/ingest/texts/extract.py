"""The text of an official file. Its type is taken from its bytes, since the declared type can be wrong."""

from typing import Literal, NamedTuple

from parliament_assets.ingest.texts.body import body_of
from parliament_assets.ingest.texts.limits import UnreadableDocument
from parliament_assets.ingest.texts.markup import docx_paragraphs, xml_paragraphs
from parliament_assets.sources.protocol import MAX_DOCUMENT_BYTES

__all__ = ["Extracted", "UnreadableDocument", "extract"]

UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "an old Word file",
    b"{\\rtf": "an RTF file",
    b"{": "JSON instead of a document",
}


class Extracted(NamedTuple):
    source: Literal["xml", "pdf", "docx"]
    body: str  # a paragraph a line, without heading, page headers, footers, footnotes or signers


def extract(data: bytes) -> Extracted:
    """Safe to call from several threads. Raises `UnreadableDocument` unless the file gives a text."""
    if not data:
        raise UnreadableDocument("an empty file")
    if len(data) > MAX_DOCUMENT_BYTES:
        raise UnreadableDocument(f"larger than {MAX_DOCUMENT_BYTES // 1_000_000} MB")
    for signature, what in UNSUPPORTED.items():
        if data.startswith(signature):
            raise UnreadableDocument(what)
    if data.startswith(b"%PDF"):
        from parliament_assets.ingest.texts.pdf import pdf_paragraphs  # loads pdfium, which most builds never need

        extracted = Extracted("pdf", body_of(pdf_paragraphs(data)))
    elif data.startswith(b"PK"):
        extracted = Extracted("docx", body_of(docx_paragraphs(data)))
    else:
        extracted = Extracted("xml", body_of(xml_paragraphs(data)))
    if not extracted.body:
        raise UnreadableDocument(f"no text in the {extracted.source.upper()} file")
    return extracted
