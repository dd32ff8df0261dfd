import shutil
from pathlib import Path

import pytest

from bot import config
from bot.cli import main
from bot.config import Misconfigured

ROOT = Path(__file__).parents[2]
TOKEN = "made.up.token"
ENV = f"DISCORD_TOKEN={TOKEN}\nMEDBAY_DATABASE=parties/été.db\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "MEDBAY_DATABASE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.mark.parametrize(
    "content",
    [
        ENV.encode(),
        ENV.replace("\n", "\r\n").encode("utf-8-sig"),
        f"# Mine\n\nexport discord_token = '{TOKEN}' \nMEDBAY_DATABASE=\"parties/été.db\" # here".encode(),
    ],
    ids=["plain", "notepad", "typed"],
)
def test_the_env_file_reads_as_people_save_it(folder, content):
    (folder / ".env").write_bytes(content)
    assert config.load() == config.Config(TOKEN, folder / "parties" / "été.db")


@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_a_windows_path_keeps_its_backslashes(folder, quote):
    path = r"D:\bots\new\table\version\campaigns.db"
    (folder / ".env").write_text(f"MEDBAY_DATABASE={quote}{path}{quote}\nDISCORD_TOKEN={TOKEN}\n")
    assert config.load() == config.Config(TOKEN, Path(path).absolute())


def test_the_systemd_unit_gives_up_on_a_bad_setting_and_cannot_use_up_a_days_connections():
    unit = dict(line.split("=", 1) for line in (ROOT / "deploy/medbay.service").read_text().splitlines() if "=" in line)
    assert unit["RestartPreventExitStatus"] == str(Misconfigured.status)
    assert 86400 / int(unit["RestartSec"]) < 1000


def test_an_env_file_in_another_encoding_names_the_cause(folder, capsys):
    (folder / ".env").write_bytes(ENV.encode("utf-16"))
    assert main([]) == Misconfigured.status
    assert "Save it as UTF-8" in capsys.readouterr().err


def test_the_environment_wins_and_the_example_file_gives_the_defaults(folder, monkeypatch):
    (folder / ".env").write_bytes((ROOT / ".env.example").read_bytes())
    assert config.load() == config.Config("", folder / "medbay.db")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert config.load().token == TOKEN and TOKEN not in repr(config.load())


def test_a_missing_token_says_what_to_do_and_makes_nothing(folder, capsys):
    assert main([]) == Misconfigured.status
    assert "no DISCORD_TOKEN" in capsys.readouterr().err and list(folder.iterdir()) == []


def test_a_backup_of_nothing_is_refused(folder, capsys):
    assert main(["backup", "copy.db"]) == 1
    assert "no database here" in capsys.readouterr().err and list(folder.iterdir()) == []


def test_the_demo_tells_both_stories_and_touches_no_database(folder, capsys):
    assert main(["demo"]) == 0
    story = capsys.readouterr().out
    for words in ("Triage", "[Do it", "@Player 1", "Thannik is wounded", "wounded → healthy", "Vex is fully recovered"):
        assert words in story
    assert "⛔" not in story and list(folder.iterdir()) == []


@pytest.mark.parametrize(
    ("source", "cause"),
    [("tests/data/formats/1/medbay.sqlite3", "a real server's campaigns"), ("README.md", "damaged")],
)
def test_the_sandbox_keeps_nothing_in_a_file_that_is_not_its_own(folder, capsys, source, cause):
    file = shutil.copy(ROOT / source, folder / "mine.db")
    assert main(["sandbox", "--no-browser", "--keep", "mine.db"]) == 1
    assert cause in capsys.readouterr().err
    assert file.read_bytes() == (ROOT / source).read_bytes() and list(folder.iterdir()) == [file]


def test_the_sandbox_cannot_be_kept_in_a_folder(folder, capsys):
    assert main(["sandbox", "--no-browser", "--keep", "."]) == 1
    assert "isn't a file" in capsys.readouterr().err
