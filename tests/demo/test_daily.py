"""`vislang demo --mode daily`, with a short week of a small server."""

import re

from bot.demo.daily import week
from tests.demo.runs import play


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
