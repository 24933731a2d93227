import pytest


@pytest.fixture(autouse=True)
def no_bugs(caplog):
    """The bot and the room outlive their own bugs by logging them, so a test has to look in the log."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
    if errors:  # with their tracebacks, which a failed comparison would cut off
        pytest.fail("\n".join(map(caplog.handler.format, errors)), pytrace=False)
