"""What the start script does about missing system libraries. No package manager is run."""

import pytest

from installer import start


@pytest.fixture
def commands(monkeypatch):
    ran = []
    monkeypatch.setattr(start.sys, "platform", "linux")
    monkeypatch.setattr(start, "loads", lambda library: library != "libxcb-cursor.so.0")
    monkeypatch.setattr(start, "has_font", lambda language: True)
    monkeypatch.setattr(start.subprocess, "call", lambda command, **_: ran.append(command))
    monkeypatch.setattr(start.sys.stdin, "isatty", lambda: True)
    return ran


@pytest.mark.parametrize(
    ("user", "has_apt", "reply", "runs"),
    [(0, True, None, "env"), (1000, True, "y", "sudo"), (1000, True, "", None), (0, False, None, None)],
)
def test_root_installs_at_once_others_are_asked_and_elsewhere_they_are_named(
    commands, monkeypatch, capsys, user, has_apt, reply, runs
):
    monkeypatch.setattr(start.os, "geteuid", lambda: user)
    monkeypatch.setattr(start.shutil, "which", lambda name: has_apt or name != "apt-get")
    monkeypatch.setattr("builtins.input", lambda _: reply)
    start.install_system_packages("")
    assert "libxcb-cursor0" in capsys.readouterr().err
    assert [(command[0], command[-1]) for command in commands[1:]] == ([(runs, "libxcb-cursor0")] if runs else [])
