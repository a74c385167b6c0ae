"""Changes what a JSON or XML file holds, and leaves every other byte of it alone."""

import codecs
import json
import re
from typing import Any
from xml.etree.ElementTree import Element

from solver_core.formats.patching.json_text import patched_json
from solver_core.formats.patching.xml_text import patched_xml

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
"""These codecs keep the mark as a character, so it is written back as it was."""
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*\bencoding\s*=\s*["']([\w.-]+)""")


def text_of(data: bytes) -> tuple[str, str]:
    """A file's text, with its own line endings, and the encoding that gives the bytes again."""
    encoding = next((name for bom, name in _BOMS.items() if data.startswith(bom)), None)
    declared = _DECLARED.match(data)
    encoding = encoding or (declared[1].decode() if declared else json.detect_encoding(data))
    return data.decode(encoding), encoding


def patched(data: bytes, content: Element | dict[str, Any]) -> bytes:
    """The file `data`, changed to hold `content`."""
    text, encoding = text_of(data)
    start = len(text) - len(text.lstrip("\ufeff \t\r\n"))
    if isinstance(content, Element):
        body = patched_xml(text[start:], content)
    else:
        body = patched_json(text[start:], content)
    return (text[:start] + body).encode(encoding, "xmlcharrefreplace")
