import errno
from pathlib import Path

import pytest

from workbench.io.key_values import KeyValueFile


def test_two_copies_keep_each_others_records(tmp_path):
    first, second = (KeyValueFile(tmp_path / "r.json", "records") for _ in range(2))
    first.set("a", 1)
    second.set("b", 2)
    again = KeyValueFile(tmp_path / "r.json", "records")
    assert (again.get("a", 0), again.get("b", 0)) == (1, 2)


@pytest.mark.parametrize("damage", [b"", b'{"format": "rec', b"\x00\xff", b"[]"])
def test_a_damaged_file_is_set_aside(tmp_path, damage):
    (tmp_path / "r.json").write_bytes(damage)
    records = KeyValueFile(tmp_path / "r.json", "records")
    records.set("a", 1)
    assert records.set_aside.read_bytes() == damage
    assert KeyValueFile(tmp_path / "r.json", "records").get("a", 0) == 1


def test_a_value_of_the_wrong_type_gives_the_default(tmp_path):
    records = KeyValueFile(tmp_path / "r.json", "records")
    records.update({"theme": 3, "speed": 2})
    assert (records.get("theme", "system"), records.get("speed", 1.0)) == ("system", 2.0)


def test_records_work_where_nothing_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    records = KeyValueFile(tmp_path / "file" / "r.json", "records")
    records.set("a", 1)
    assert records.get("a", 0) == 1


def test_a_file_that_is_locked_for_now_is_not_taken_for_damaged(tmp_path, monkeypatch):
    def locked(path):
        raise OSError(errno.EBUSY, "")

    KeyValueFile(tmp_path / "a.json", "test").set("old", 1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", locked)
        records = KeyValueFile(tmp_path / "a.json", "test")
    records.set("new", 2)
    assert (records.get("old", 0), records.notice) == (1, None)
