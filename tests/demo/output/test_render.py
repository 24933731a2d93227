import pytest

from bot.demo.output.markdown import Markdown
from bot.demo.output.messages import File, Shown
from bot.demo.output.render import Renderer


@pytest.mark.parametrize(("name", "covered"), [("SPOILER_reported.png", True), ("sketch.png", False)])
def test_a_picture_is_covered_where_discord_would_cover_it(name, covered):
    files = (File(1, name, b"\x89PNG", "A sketch."),)
    message = Shown(1, 1, None, "", (), files, (), (), (), None, None, thinking=False)
    assert ('class="covered"' in Renderer(Markdown({}), lambda file: file.name).message(message)) is covered
