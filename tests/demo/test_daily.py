"""`vislang demo --mode daily`, with a short week of a small server."""

import re

import pytest

from bot.cli import main
from bot.demo.daily import week
from tests.demo.browser.rooms import no_bugs
from tests.demo.runs import play

__all__ = ["no_bugs"]


def test_a_week_tells_each_days_visit_and_post_and_ends_with_the_months_winner(tmp_path, monkeypatch):
    monkeypatch.setattr(week, "DAYS", 2)
    monkeypatch.setattr(week, "TOLD_IN_FULL", 1)
    played = play(tmp_path, "--mode", "daily", "--players", "3")

    _, first, second, _ = re.split(r"── (?:Day \d|That was)", played.printed)
    assert re.search(
        "The daily is open.*Welcome!.*Sketch 3 of 3.*Your sketch, as.*🌅 Daily #1", first, re.DOTALL
    )
    assert re.search("Your message got through!.*Streak: 2 days.*🌅 Daily #2.*👑", second, re.DOTALL)
    assert set(re.findall(r"only (\w+) sees [┊]", played.printed)) == {"Bo"}
    assert not re.search(r"<[@#]|<t:|\*\*|-# |\\", played.printed)
    pictures = {name for name in played.files if name.startswith("pictures/")}
    assert set(re.findall(r"<(pictures/.*?)>", played.printed)) == pictures

    page = played.files["index.html"].decode()
    assert re.findall('<h2 id="(.*?)">', page) == ["day-1", "day-2"]
    (folded,) = re.findall("<details>.*?</details>", page, re.DOTALL)
    assert re.findall("Sketch (.) of 3", folded) == ["1", "2", "3"]
    assert "got through" not in folded


@pytest.mark.parametrize(
    ("mode", "players"),
    [("daily", "0"), ("daily", "1"), ("daily", "41"), ("daily", "x"), ("party", "2"), ("tabletop", "2")],
)
def test_a_size_beyond_the_modes_limits_is_refused(tmp_path, capsys, mode, players):
    with pytest.raises(SystemExit) as stopped:
        main(["demo", "--mode", mode, "--players", players, "--out", str(tmp_path / "out")])
    assert stopped.value.code == 2
    assert "--mode daily takes 2 to 40" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
