"""The named colours of the light and the dark theme."""

from dataclasses import dataclass

from PySide6.QtGui import QColor


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Colours:
    """Shared between threads: copy a colour, as `faded` does, before changing it."""

    dark: bool
    window: QColor
    base: QColor
    """Behind lists, fields and cards."""
    button: QColor
    border: QColor
    text: QColor
    muted: QColor
    """Captions and other secondary text."""
    dimmed: QColor
    """Figures that are out of date, and controls that are off."""
    accent: QColor
    on_accent: QColor
    selection: QColor
    """A tint of the accent that ordinary text can be read on."""
    good: QColor
    warning: QColor
    bad: QColor
    surround: QColor
    """The canvas outside the level."""
    sky: QColor
    horizon: QColor
    hills: QColor
    clouds: QColor
    grid: QColor
    plot: QColor
    heat_stops: tuple[QColor, ...]

    def heat(self, share: float) -> QColor:
        """From faint (0) to strong (1). Lightness changes steadily, so hue is not needed."""
        place = min(max(share, 0.0), 1.0) * (len(self.heat_stops) - 1)
        index = min(int(place), len(self.heat_stops) - 2)
        return _mixed(self.heat_stops[index], self.heat_stops[index + 1], place - index)


def faded(colour: QColor | str, opacity: float) -> QColor:
    copy = QColor(colour)
    copy.setAlphaF(copy.alphaF() * opacity)
    return copy


def _mixed(first: QColor, second: QColor, share: float) -> QColor:
    return QColor(
        round(first.red() + (second.red() - first.red()) * share),
        round(first.green() + (second.green() - first.green()) * share),
        round(first.blue() + (second.blue() - first.blue()) * share),
    )


LIGHT = Colours(
    dark=False,
    window=QColor("#f1f3f6"),
    base=QColor("#ffffff"),
    button=QColor("#fbfcfd"),
    border=QColor("#d0d6df"),
    text=QColor("#1e2530"),
    muted=QColor("#586373"),
    dimmed=QColor("#98a1ae"),
    accent=QColor("#2569cf"),
    on_accent=QColor("#ffffff"),
    selection=QColor("#dce9fc"),
    good=QColor("#14784f"),
    warning=QColor("#9a5b00"),
    bad=QColor("#c4302f"),
    surround=QColor("#dde2e9"),
    sky=QColor("#a5d8f7"),
    horizon=QColor("#e6f6fd"),
    hills=QColor("#bfe2e2"),
    clouds=QColor("#d9effc"),
    grid=QColor(30, 60, 100, 34),
    plot=QColor("#ffffff"),
    heat_stops=tuple(map(QColor, ("#ffe066", "#fb923c", "#dc2f55", "#6b1677"))),
)

DARK = Colours(
    dark=True,
    window=QColor("#22262e"),
    base=QColor("#191c23"),
    button=QColor("#2f3540"),
    border=QColor("#3b424f"),
    text=QColor("#e5e9f0"),
    muted=QColor("#a3adbc"),
    dimmed=QColor("#687282"),
    accent=QColor("#62a4ff"),
    on_accent=QColor("#0d1726"),
    selection=QColor("#263c5c"),
    good=QColor("#56d09a"),
    warning=QColor("#f0b64d"),
    bad=QColor("#ff7f78"),
    surround=QColor("#13151a"),
    sky=QColor("#1b2748"),
    horizon=QColor("#38497a"),
    hills=QColor("#233158"),
    clouds=QColor("#2b3a63"),
    grid=QColor(220, 230, 255, 28),
    plot=QColor("#191c23"),
    heat_stops=tuple(map(QColor, ("#8b3aa8", "#e2456b", "#fb923c", "#fff08a"))),
)
