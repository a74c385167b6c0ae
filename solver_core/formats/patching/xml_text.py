"""Patches XML text. Comments stay, and a new element is indented like those around it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, tostring
from xml.parsers import expat
from xml.sax.saxutils import escape

from defusedxml import ElementTree

from solver_core.formats.patching.pairing import paired

_START_TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*>""")
_ATTRIBUTE = re.compile(r"""(\s+)([^\s=]+)(\s*=\s*)(["'])(.*?)\4""", re.DOTALL)
_INDENT = re.compile(r"(\r?\n[ \t]*)?\Z")
_QUOTED = {'"': "&quot;", "'": "&apos;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}


@dataclass(slots=True)
class _ElementOffsets:
    """Where an element, and what is between its tags, lie in the UTF-8 of the text."""

    start: int
    inside: int
    inside_end: int = 0
    end: int = 0
    children: list["_ElementOffsets"] = field(default_factory=list)


def patched_xml(text: str, root: Element) -> str:
    patcher = _XmlPatcher(text)
    span, data = patcher.root, patcher.data
    body = patcher.element(span, ElementTree.fromstring(text), root, patcher.newline)
    return data[: span.start].decode() + body + data[span.end :].decode()


class _XmlPatcher:
    def __init__(self, text: str) -> None:
        self.data = text.encode()
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.root = _root_span(self.data)
        first = self.root.children[0].start if self.root.children else self.root.inside
        self._step = _indent(self._text(self.root.inside, first)).lstrip("\r\n")

    def element(self, span: _ElementOffsets, old: Element, new: Element, indent: str) -> str:
        """`indent` is the line break and the space before the element, if it starts a line."""
        if old.tag != new.tag:
            return self._fresh(new, indent)
        start = _with_attributes(self._text(span.start, span.inside), old.attrib, new.attrib)
        inside, end = (
            self._text(span.inside, span.inside_end),
            self._text(span.inside_end, span.end),
        )
        if len(old) or len(new):
            inside = self._children(span, old, new, indent)
        elif (old.text or "") != (new.text or ""):
            inside = escape(new.text or "").replace("\n", self.newline)
        if inside and not end:
            start, end = start[:-2].rstrip() + ">", f"</{new.tag}>"
        return start + inside + end

    def _children(self, span: _ElementOffsets, old: Element, new: Element, indent: str) -> str:
        parts, end = [], span.inside
        line = indent and indent + self._step
        for was, now in _pairs(old, new):
            if was is not None:
                child = span.children[was]
                gap, end = self._text(end, child.start), child.end
                line = _indent(gap)
                if now is None:
                    parts.append(gap.removesuffix(line))
                else:
                    parts.append(gap + self.element(child, old[was], new[now], line))
            elif now is not None:
                parts.append(line + self._fresh(new[now], line))
        return "".join(parts) + (self._text(end, span.inside_end) or ("" if len(old) else indent))

    def _fresh(self, element: Element, indent: str) -> str:
        start = _with_attributes(f"<{element.tag}>", {}, element.attrib)
        line = indent and indent + self._step
        if len(element):
            inside = "".join(line + self._fresh(it, line) for it in element) + indent
        else:
            inside = escape(element.text or "").replace("\n", self.newline)
        return f"{start}{inside}</{element.tag}>" if inside else f"{start[:-1]}/>"

    def _text(self, start: int, end: int) -> str:
        return self.data[start:end].decode()


def _pairs(old: Element, new: Element) -> Iterable[tuple[int | None, ...]]:
    def names(parent: Element) -> list[object]:
        return [(it.tag, it.get("id")) for it in parent]

    def keys(parent: Element) -> list[object]:
        return [(it.tag, it.get("id") or tostring(it).strip()) for it in parent]

    if names(old) == names(new):
        return ((index, index) for index in range(len(new)))
    return paired(keys(old), keys(new))


def _indent(gap: str) -> str:
    found = _INDENT.search(gap)
    return found[0] if found else ""


def _with_attributes(tag: str, old: dict[str, str], new: dict[str, str]) -> str:
    def changed(found: re.Match[str]) -> str:
        space, name, equals, quote, _ = found.groups()
        if old.get(name) == new.get(name):
            return found[0]
        value = new.get(name)
        return "" if value is None else f"{space}{name}{equals}{quote}{_quoted(value)}{quote}"

    if old == new:
        return tag
    tag = _ATTRIBUTE.sub(changed, tag)
    end = len(tag.rstrip("/> \t\r\n"))
    added = (f' {name}="{_quoted(value)}"' for name, value in new.items() if name not in old)
    return tag[:end] + "".join(added) + tag[end:]


def _quoted(value: str) -> str:
    return escape(value, _QUOTED)


def _root_span(data: bytes) -> _ElementOffsets:
    parser = expat.ParserCreate("utf-8")
    open_spans = [_ElementOffsets(0, 0)]

    def start(*_: object) -> None:
        tag = _START_TAG.match(data, parser.CurrentByteIndex)
        assert tag
        open_spans[-1].children.append(span := _ElementOffsets(*tag.span()))
        open_spans.append(span)

    def end(_: str) -> None:
        span = open_spans.pop()
        span.inside_end = span.end = span.inside
        if not data.endswith(b"/>", 0, span.inside):
            span.inside_end = parser.CurrentByteIndex
            span.end = data.index(b">", span.inside_end) + 1

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.Parse(data, True)
    return open_spans[0].children[0]
