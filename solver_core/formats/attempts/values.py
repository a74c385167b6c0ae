"""What the cells of a file of attempts mean. An unclear one raises `InvalidValueError`."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from solver_core.errors import InvalidValueError
from solver_core.model import Character, Level
from solver_core.phrasing import listed

T = TypeVar("T", Level, Character)

# Spreadsheets write TRUE and FALSE in their user's language.
_YES = "1 yes y true t ✓ ✔ ja oui sí si sim wahr vrai verdadero verdadeiro vero waar истина prawda"
_NO = "0 no n false f ✗ ✘ nein nee non não falsch faux falso onwaar ложь fałsz"
_WINS = "won win w victory clear cleared complete completed success pass passed beaten finished"
_LOSSES = "lost lose loss l defeat died death dead fail failed failure timeout quit"
_ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_OUTCOMES = dict.fromkeys(_WINS.split(), True) | dict.fromkeys(_LOSSES.split(), False)
_BLANKS = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "none", "null"}
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")


def is_blank(text: str) -> bool:
    return text.casefold() in _BLANKS


@lru_cache(maxsize=4096)
def plain_word(text: str) -> str:
    """Without what a spreadsheet or a typist may change: case, spacing and a number's zeros."""
    text = unicodedata.normalize("NFKC", text).removeprefix("'").casefold()
    return re.sub(r"\A0*(\d+)([.,]0{1,2})?\Z", r"\1", " ".join(text.split()))


def is_win(text: str, yes_is_win: bool) -> bool:
    word = plain_word(text)
    if word in _ANSWERS:
        return _ANSWERS[word] == yes_is_win
    if word not in _OUTCOMES:
        what = f"“{text:.40}” is neither a win nor a loss" if text else "the outcome is empty"
        raise InvalidValueError(f"{what}; write yes or no, with one attempt in each row")
    return _OUTCOMES[word]


class Names(Generic[T]):
    """Finds a level or a character by its id or else its name, first exactly and then loosely."""

    def __init__(self, kind: str, known: Sequence[T]) -> None:
        self._kind = kind
        self._known: Sequence[T] = known
        self._found: dict[str, T] = {}

    def find(self, text: str) -> T:
        if text not in self._found:
            self._found[text] = self._search(text)
        return self._found[text]

    def _search(self, text: str) -> T:
        bare, loose = text.removeprefix("'"), plain_word(text)
        tests: tuple[Callable[[T], bool], ...] = (
            lambda each: each.id == bare,
            lambda each: each.id == text,
            lambda each: each.label in (bare, text),
            lambda each: loose in (plain_word(each.id), plain_word(each.label)),
        )
        for test in tests if text else ():
            matches = list(filter(test, self._known))
            if len(matches) == 1:
                return matches[0]
            if matches:
                ids = listed(f"“{each.id}”" for each in matches[:5])
                raise InvalidValueError(f"the {self._kind} “{text}” fits {ids}; give the id")
        if not text:
            raise InvalidValueError(f"the {self._kind} is empty")
        ids = ", ".join(_nearest(loose, [each.id for each in self._known]))
        raise InvalidValueError(f"the pack has no {self._kind} “{text:.60}”; the nearest are {ids}")


def _nearest(text: str, ids: list[str]) -> list[str]:
    return difflib.get_close_matches(text[:60], ids, cutoff=0)


class Numbers:
    """Reads "1,250" by the decimal mark that the file's other numbers have."""

    def __init__(self, texts: Iterable[str]) -> None:
        clear = (text for text in texts if not _THOUSANDS.fullmatch(text))
        self._marks = {found[1] for text in clear if (found := re.search(r"([.,])\d*\Z", text))}

    def read(self, text: str) -> float:
        digits = re.sub(r"[\s'’]", "", text).replace("−", "-")
        if grouped := _THOUSANDS.fullmatch(digits):
            if grouped[1] == "," and len(self._marks) != 1:
                readings = f"{digits.replace(',', '')} or {digits.replace(',', '.')}"
                raise InvalidValueError(f"“{text}” could be {readings}; write one of those")
            if self._marks and grouped[1] not in self._marks:
                digits = digits.replace(grouped[1], "")
        elif "," in digits and "." in digits:
            digits = digits.replace(min(",.", key=digits.index), "")
        if not re.fullmatch(r"[-+]?(\d{1,12}[.,]?\d*|[.,]\d+)([eE][-+]?\d\d?)?", digits):
            raise InvalidValueError(f"“{text:.40}” is not a number")
        return float(digits.replace(",", "."))


def split_place(text: str) -> tuple[str, str]:
    """Such as "12, 5", "(12.5,5)" or "12,5; 5"."""
    inner = text.strip("()[] ")
    for separator in (";", ", ", " ", ","):
        if len(parts := inner.split(separator)) == 2:
            return parts[0].strip(), parts[1].strip()
    raise InvalidValueError(f"“{text:.40}” is not a place; write the column and the row, as 12, 5")
