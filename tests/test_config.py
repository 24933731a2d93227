"""`.env` as people save it."""

import os
from pathlib import Path

import pytest

from bot.config import BadConfig, Config, load_config, refused_by_discord, save_settings

TOKEN = "MTIz.Gabc.d-e_f"


@pytest.fixture
def env(tmp_path):
    return tmp_path / ".env"


def loaded(env, data, **environment):
    env.write_bytes(data if isinstance(data, bytes) else data.encode())
    return load_config(env, environment)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ending_reads_alike(env, encoding, newline):
    text = f"DISCORD_TOKEN={TOKEN}{newline}# café{newline}CANVAS_PORT=81{newline}"
    assert loaded(env, text.encode(encoding)) == Config(token=TOKEN, canvas_port=81)


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="Bot {}"',
        "  DISCORD_TOKEN = {}  # mine",
        "export DISCORD_TOKEN={}",
        "discord_token={}",
        "DISCORD_TOKEN=\nDISCORD_TOKEN={}",
    ],
)
def test_a_token_is_read_however_it_was_pasted(env, line):
    assert loaded(env, line.format(TOKEN)).token == TOKEN


def test_a_setting_above_a_copy_of_the_example_file_is_not_undone_by_its_empty_line(env):
    example = (Path(__file__).parents[1] / ".env.example").read_text("utf-8")
    assert loaded(env, f"DATA_DIR=games\n{example}") == Config(data_dir=Path("games"))


def test_a_line_that_powershell_appended_is_read(env):
    assert (
        loaded(env, b"CANVAS_PORT=81\r\n" + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le")).token == TOKEN
    )


def test_the_name_that_notepad_gives_the_file_is_found(env):
    env.with_name(".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    assert load_config(env, {}).token == TOKEN


@pytest.mark.parametrize(
    "folder", [r"C:\new\tables", r"\\nas\c$\v", r"C:\O'Neil\new", "C:\\data\\", "/srv/${HOME}/$PATH"]
)
@pytest.mark.parametrize("quote", ['"', ""])
def test_a_path_stays_as_it_was_typed_also_when_another_setting_is_saved(env, folder, quote):
    assert loaded(env, f'DATA_DIR={quote}{folder}{quote}\nTUNNEL="no"\n').data_dir == Path(folder)
    save_settings({"TUNNEL": "yes"}, env)
    assert load_config(env, {}) == Config(data_dir=Path(folder), tunnel=True)


def test_a_path_in_a_code_page_is_trusted_only_if_the_folder_is_there(env):
    folder = env.parent / "José"
    line = f"DATA_DIR={folder}\r\n"
    assert loaded(env, line.encode("utf-16")).data_dir == loaded(env, line).data_dir == folder
    with pytest.raises(BadConfig, match="as UTF-8"):
        loaded(env, line.encode("cp1252"))
    folder.mkdir()
    assert loaded(env, line.encode("cp1252")).data_dir == folder


@pytest.mark.parametrize(("words", "on"), [("yes Y TRUE On 1 'yes'", True), ("no N False OFF 0 ''", False)])
def test_the_tunnel_is_switched_as_people_write_it(env, words, on):
    assert {loaded(env, f"TUNNEL={word}").tunnel for word in words.split()} == {on}


@pytest.mark.parametrize(
    ("host", "refused"),
    [
        *((host, True) for host in ("localhost:8080", "my-pc/draw.html", "my-pc.", "[::1]:80", "a.b@pc")),
        *((host, False) for host in ("draw.example.org", "my-pc.local:8080", "192.168.1.20:8080")),
    ],
)
def test_an_address_whose_host_has_no_dot_gets_a_warning(host, refused):
    assert bool(refused_by_discord(f"http://{host}")) == refused


def test_the_environment_wins_over_the_file(env):
    assert loaded(env, "DISCORD_TOKEN=old", DISCORD_TOKEN=TOKEN).token == TOKEN


def test_the_example_file_holds_the_defaults(env):
    assert loaded(env, (Path(__file__).parents[1] / ".env.example").read_bytes()) == Config()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"\n\n{TOKEN}", "Line 3"),
        (f'TUNNEL=no\nDATA_DIR="{TOKEN}', "Line 2"),
        (f'"DISCORD_TOKEN={TOKEN}"', "not of the form NAME=value"),
        (bytes(range(256)), "not a text file"),
        (f"DISCORD_TOKN={TOKEN}", "Did you mean DISCORD_TOKEN"),
        (f"DISCORD_TOKEN={TOKEN} {TOKEN}", "Copy the token again"),
        (f"PUBLIC_URL={TOKEN}", "web address"),
        (f"CANVAS_PORT={TOKEN}", "1 to 65535"),
        ("DATA_DIR=~no-such-user/games", "full path"),
        (f"TUNNEL={TOKEN}", "yes or no"),
        ("CANVAS_PORT=70000", "1 to 65535"),
    ],
)
def test_a_mistake_is_named_without_repeating_the_token(env, text, words):
    with pytest.raises(BadConfig, match=words) as raised:
        loaded(env, text)
    assert TOKEN.casefold() not in str(raised.value).casefold()


def test_the_token_is_not_in_the_configs_repr():
    assert TOKEN not in repr(Config(token=TOKEN))


def test_saving_a_token_keeps_the_other_settings_and_hides_the_file_from_others(env):
    env.write_bytes("DISCORD_TOKEN=\r\nCANVAS_PORT=81\r\n".encode("utf-16"))
    save_settings({"DISCORD_TOKEN": TOKEN}, env)
    assert load_config(env, {}) == Config(token=TOKEN, canvas_port=81)
    assert os.name == "nt" or env.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "PUBLIC_URL={}\n"),
        ("# café\n\nOTHER='a b'", "# café\n\nOTHER='a b'\nPUBLIC_URL={}\n"),
        ("# PUBLIC_URL=older\r\nPUBLIC_URL=old\r\nA=1\r\n", "# PUBLIC_URL=older\nPUBLIC_URL={}\nA=1\n"),
        ("A=1\n\n# mine\nPUBLIC_URL=old\n\nB=2\n", "A=1\n\n# mine\nPUBLIC_URL={}\n\nB=2\n"),
        ("PUBLIC_URL=old\nPUBLIC_URL=\n", "PUBLIC_URL={0}\nPUBLIC_URL={0}\n"),
        ("public_url = old\n", "public_url={}\n"),
    ],
)
@pytest.mark.parametrize("url", ["https://a.example", ""])
def test_a_setting_is_saved_where_it_stands_and_the_rest_is_kept(env, before, after, url):
    env.write_bytes(before.encode())
    save_settings({"PUBLIC_URL": url}, env)
    assert env.read_text("utf-8") == after.format(url)
    assert load_config(env, {}).public_url == (url or None)


def test_saving_follows_a_link_to_the_file(env, tmp_path):
    env.symlink_to(tmp_path / "secrets")
    save_settings({"TUNNEL": "yes"}, env)
    assert (tmp_path / "secrets").read_text() == "TUNNEL=yes\n"
