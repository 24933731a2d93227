"""The picture that closes the daily's post: who came, the month's leaders and the longest streaks."""

from collections.abc import Sequence

from bot.art.pictures import labels
from bot.art.pictures.backdrop import HEADER, MARGIN, backdrop, panel
from bot.art.pictures.score_card import BANNER, crowning
from bot.art.toolkit import drawable_text
from bot.art.toolkit.icons import icon, token
from bot.art.toolkit.surface import WIDTH, Box, Surface
from bot.art.toolkit.theme import BLUE, DUSK, GOLD, ORANGE, PAPER, PENCIL, YELLOW, Hue
from bot.language import month, number
from bot.rules.model.daily_events import DayPost
from bot.rules.model.daily_views import Ranked, with_places
from bot.rules.model.views import Person

_INNER = WIDTH - 2 * MARGIN
_GAP = 24
_TITLE = 84
_ROW = 70
_NAMED = 6
"""Up to this many visitors stand in one row, with their names."""
_CROWD_ROW, _PIECE = 12, 84
_CROWD = 2 * _CROWD_ROW


def draw_standings(post: DayPost) -> bytes:
    tables = [
        (title, mark, hue, rows)
        for title, mark, hue, rows in (
            (month(post.season), "crown", BLUE, post.leaders),
            (labels.days_in_a_row(), "flame", ORANGE, post.streaks),
        )
        if rows
    ]
    crowd = _crowd_height(post.visits)
    listed = _table_height(max(len(post.leaders), len(post.streaks)))
    height = sum(part + _GAP for part in (crowd, listed if tables else 0) if part)
    surface = backdrop(HEADER + height + 6, labels.daily(post.day), labels.visitors(post.visits))
    y = HEADER
    if crowd:
        _crowd(surface, Box(MARGIN, y, _INNER, crowd), post.visitors, post.visits)
        y += crowd + _GAP
    for place, table in enumerate(tables):
        width = (_INNER + _GAP) // len(tables)
        _table(surface, Box(MARGIN + place * width, y, width - _GAP, listed), *table)
    return surface.encode(best=70)


def draw_champions(post: DayPost) -> bytes:
    """The past season's winners, over its final table if there are runners-up."""
    title, winners = month(post.past_season), [each.who for each in post.champions]
    table = Box(MARGIN, HEADER + BANNER + _GAP, _INNER, _table_height(len(post.finalists)))
    runners_up = len(post.finalists) > len(winners)
    surface = backdrop((table.bottom if runners_up else HEADER + BANNER) + MARGIN + 6, title)
    crowning(surface, Box(MARGIN, HEADER, _INNER, BANNER), winners, post.champions[0].figure)
    if runners_up:
        _table(surface, table, title, "crown", BLUE, post.finalists)
    return surface.encode()


def _table_height(rows: int) -> int:
    return _TITLE + _ROW * rows + 12


def _crowd_height(visits: int) -> int:
    if visits <= _NAMED:
        return 196 if visits else 0
    return _PIECE * (1 if visits <= _CROWD_ROW else 2) + 28


def _crowd(surface: Surface, box: Box, visitors: Sequence[Person], visits: int) -> None:
    panel(surface, box, DUSK)
    if visits <= _NAMED:
        step = min(300, (box.w - 20) // visits)
        for place, who in enumerate(visitors):
            x = box.cx + step * (2 * place + 1 - visits) // 2
            surface.disc((x, box.y + 74), 60, PAPER)
            surface.place(token(who, 92), (x, box.y + 74))
            name, at = drawable_text.name(who), (x, box.y + 163)
            surface.text(name, at, 38, PAPER, width=step - 12, smallest=27, align="centre")
        return
    shown = visitors if visits <= _CROWD else visitors[: _CROWD - 2]
    across = min(_CROWD_ROW, visits if visits <= _CROWD_ROW else -(-visits // 2))
    left = box.cx - across * _PIECE // 2
    for place, who in enumerate(shown):
        row, column = divmod(place, across)
        centre = (left + column * _PIECE + _PIECE // 2, box.y + 14 + row * _PIECE + _PIECE // 2)
        surface.disc(centre, 39, PAPER)
        surface.place(token(who, 60), centre)
    if more := visits - len(shown):
        at = (left + (across - 1) * _PIECE, box.bottom - 14 - _PIECE // 2)
        surface.text(f"+{number(more)}", at, 52, GOLD, width=2 * _PIECE - 10, smallest=30, align="centre")


def _table(surface: Surface, box: Box, title: str, mark: str, hue: Hue, rows: Sequence[Ranked]) -> None:
    panel(surface, box)
    surface.place(icon(mark, 56, GOLD if hue is BLUE else hue.main), (box.x + 48, box.y + 44))
    surface.text(title, (box.x + 88, box.y + 46), 44, hue.dark, width=box.w - 108, smallest=27)
    for index, (place, each) in enumerate(with_places(rows)):
        row = Box(box.x + 12, box.y + _TITLE + index * _ROW, box.w - 24, _ROW - 6)
        if place == 1:
            surface.rounded(row, 20, YELLOW.pale)
        surface.text(number(place), (row.x + 24, row.cy), 34, PENCIL, align="centre")
        surface.place(token(each.who, 52), (row.x + 74, row.cy))
        figure = surface.text(number(each.figure), (row.right - 14, row.cy), 44, hue.dark, align="right")
        x, name = row.x + 110, drawable_text.name(each.who)
        surface.text(name, (x, row.cy), 38, width=figure.x - 14 - x, smallest=30, bold=False)
