"""What a restore closes, and the backups that it refuses. tests/live makes the round trips."""

import gzip
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.users import create_guest
from games import facts
from games.models import LogEntry, Match, Seat
from moderation.models import Conduct
from ops.backups import archive, keys, restoring, tables
from ops.backups.tables import BackupError
from ratings.models import LedgerEntry, RunScore
from tests.site.test_device_runs import Device
from tests.support.tables import Scene, result
from verify.matches import verify_match


def taken():
    file = io.BytesIO()
    archive.write(file)
    return file.getvalue()


def read(data):
    backup = archive.Reader(io.BufferedReader(io.BytesIO(data)))
    contents = backup.contents(tables.tables_after(backup.header.migrations))
    return {table._meta.db_table: list(rows) for table, rows in contents}


def test_a_restore_closes_what_was_open_and_penalises_nobody(client):
    deserted = Scene(people=3, public=True).deal()
    deserted.depart(0)
    deserted.wait(50)
    assert deserted.table.play.attendance.is_covered(0)
    deserted.play(until=lambda table: table.seq > 12)
    poker = Scene(game="holdem").deal()
    run = Scene(people=1, bots=["easy"], rules={"target": None}).deal().play_a_hand()
    undealt, damaged = Scene(), Scene().deal().play(until=lambda table: table.seq > 2)
    LogEntry.objects.filter(match=damaged.id, kind="move").update(text="nonsense")
    device = Device()
    issued, commitment = device.play(), device.post("commitments").json()

    restoring.mark_unfinished()
    assert restoring.finish() == (
        "Unfinished matches closed unrated: 4. Run tokens voided: 1. "
        "Rooms closed before their deal: 1."
    )
    assert not restoring.is_unfinished()
    for scene in (deserted, poker, run):
        assert (result(scene)["ending"], result(scene)["rated"]) == ("restored", False)
    assert undealt.match.ending == "never_dealt"
    verify_match(damaged.id)
    assert damaged.match.verdict == "invalid"
    assert not Seat.objects.exclude(process="").exists()
    assert LedgerEntry.objects.count() == RunScore.objects.count() == 0
    facts.deliver()
    assert list(Conduct.objects.values_list("left", flat=True)) == [False] * 3
    assert device.refusal(issued) == (410, "expired")
    assert device.ask(**commitment).json()["code"] == "commitment"


def test_a_key_that_cannot_be_put_back_is_a_warning_and_no_failure(settings, tmp_path):
    (tmp_path / "a file").touch()
    settings.DATA_DIR = tmp_path / "a file" / "data"
    assert "in the backup's first line" in keys.restore_key(keys.mark("old key"), "old key")


@pytest.mark.django_db(transaction=True)
def test_a_backup_is_of_one_instant_and_a_broken_one_is_refused(monkeypatch, tmp_path):
    Scene().deal()
    read_rows = tables.read_rows

    def meanwhile():
        create_guest()
        connection.close()

    def read_while_others_write(*arguments):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(meanwhile).result()
        return read_rows(*arguments)

    monkeypatch.setattr(tables, "read_rows", read_while_others_write)
    whole = taken()
    contents, text = read(whole), gzip.decompress(whole)
    assert len(contents["accounts_user"]) == 2
    assert read(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") + b"\r\n") == contents

    lines = text.splitlines(keepends=True)
    a_row = next(number for number, line in enumerate(lines) if line.startswith(b"["))
    for data, complaint in [
        (b"", "not a backup"),
        (b"[1]", "not a backup"),
        (whole[:-4], "cut short"),
        (whole[:-8] + bytes(8), "altered"),
        (b"".join(lines[: a_row + 1]), "wrong number of rows"),
        (b"".join(lines[:a_row] + lines[a_row + 1 :]), "wrong number of rows"),
        (lines[0], "ends before"),
        (text.replace(b'"master"', b'"m"'), "heading is wrong"),
        (text.replace(b'["games","0001_initial"]', b'["games","9999"]'), "newer Fairhand"),
    ]:
        with pytest.raises(BackupError, match=complaint):
            read(data)

    (tmp_path / "whole").write_bytes(whole)
    with pytest.raises(CommandError, match="in use"):
        call_command("restore", tmp_path / "whole")
    with pytest.raises(CommandError, match="exists"):
        call_command("backup", tmp_path / "whole")
    assert Match.objects.get().ending == ""

    call_command("restore", "--loaded")
    assert Match.objects.get().ending == "restored"
