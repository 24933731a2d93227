"""The manual's nginx block, with the real nginx in front of the canvas."""

import asyncio
import os
import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli import check
from bot.failure import Failure
from tests.canvas.site import tab
from tests.wire.scenes import free_port

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")
BLOCK = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
WITHOUT_SOCKETS = "location /vislang/ { proxy_pass http://127.0.0.1:8080/; }"

pytestmark = pytest.mark.skipif(
    not (NGINX or os.environ.get("VISLANG_REQUIRE_BROWSER")), reason="nginx is not installed"
)


@asynccontextmanager
async def nginx(folder, block, canvas_port):
    """Yields the canvas's public address."""
    port, location = free_port(), block.replace("8080", str(canvas_port))
    scratch = (f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr notice; events {{}} "
        f"http {{ access_log off; {' '.join(scratch)} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    process = await asyncio.create_subprocess_exec(
        NGINX, "-e", "stderr", "-c", folder / "nginx.conf", stderr=asyncio.subprocess.PIPE
    )
    try:
        # It says which event method it uses once it is listening.
        assert b"using the" in await process.stderr.readline()
        yield f"http://127.0.0.1:{port}/vislang"
    finally:
        process.kill()
        await process.wait()


def config(url, port):
    return SimpleNamespace(public_url=url, canvas_host="127.0.0.1", canvas_port=port)


async def test_a_sketch_is_drawn_and_sent_through_the_manuals_block(site, tmp_path):
    async with nginx(tmp_path, BLOCK, site.port) as url:
        assert "WebSockets get through" in await check._canvas(config(url, site.port))
        table = await site.drawing()
        async with tab(url, site.token(table)) as page:
            assert await page.draw() is await page.on_sheet("send") is None
        assert table.game.rounds[0].sent


async def test_check_names_a_proxy_that_does_not_pass_websockets(tmp_path):
    port = free_port()
    async with nginx(tmp_path, WITHOUT_SOCKETS, port) as url:
        with pytest.raises(Failure, match=r"does not pass WebSockets.*proxy_set_header Upgrade"):
            await check._canvas(config(url, port))
