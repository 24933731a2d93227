import os

import pytest

from bot.computer import readiness
from bot.config import load_config


@pytest.fixture(scope="session")
def model_folder():
    """The built model, which no test may change."""
    folder = load_config().model_dir
    if not readiness.installed():
        missing = "The extra `computers` is not installed."
    elif not readiness.is_built(folder):
        missing = f"There is no model in {folder}. `./run model` fetches it."
    else:
        return folder
    if os.environ.get("VISLANG_REQUIRE_MODEL") == "1":
        pytest.fail(missing)
    pytest.skip(missing)
