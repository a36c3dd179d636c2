"""An append-only log of events. When `append` returns, they are on disk."""

import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import ValidationError

from dealer.store.database import StoreError, connect, connect_to_read, transaction
from dealer.table.events import EVENT_TYPES, EVENT_VERSION, BoughtIn, Event, ShoeAmended, ShoeOpened
from dealer.table.facts import Cash, Evening
from dealer.table.ledger import with_seat

TABLE_STREAM, _IMPORTED_STREAM = "table", "imported"
_NO_END = 2**63 - 1
_INSERT = "INSERT INTO events (id, stream, type, version, at, actor, body) VALUES (?,?,?,?,?,?,?)"


class FolderInUse(StoreError):
    pass


class Log:
    def __init__(
        self,
        connection: sqlite3.Connection,
        lock: BaseFileLock | None = None,
        name: str = TABLE_STREAM,
    ) -> None:
        """`name` is the stream that is read."""
        self.connection, self._lock, self.name = connection, lock, name

    @classmethod
    def to_read(cls, folder: Path) -> Self:
        """It takes no lock and changes nothing."""
        file = folder / "dealer.db"
        return cls(connect_to_read(file)) if file.exists() else cls.in_memory()

    @classmethod
    def in_memory(cls) -> Self:
        return cls(connect(None))

    @classmethod
    def open(cls, folder: Path) -> Self:
        lock = FileLock(folder / "dealer.lock", timeout=0, thread_local=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout as error:
            message = f"Another Dealer is using {folder}. Close it, or use another --data folder."
            raise FolderInUse(message) from error
        except OSError as error:
            raise StoreError(f"Cannot keep data in {folder}: {error.strerror}.") from error
        try:
            return cls(connect(folder / "dealer.db"), lock)
        except StoreError:
            lock.release()
            raise

    def close(self) -> None:
        self.connection.close()
        if self._lock:
            self._lock.release()

    def has_accepted(self, command_id: str) -> bool:
        return bool(self._query("SELECT 1 FROM commands WHERE id = ?", command_id))

    def append(
        self, events: Sequence[Event], at: float, actor: str, command_id: str | None = None
    ) -> None:
        """All or nothing."""
        rows = [
            (uuid.uuid4().hex, TABLE_STREAM, type(e).__name__, EVENT_VERSION, at, actor, body)
            for e in events
            for body in [e.model_dump_json()]
        ]
        self._write(rows, command_id)

    def since_checkpoint(self) -> list[Event]:
        """The current shoe's events; none for a new log."""
        starts = self._checkpoints(1)
        return self._shoe(starts[0], _NO_END) if starts else []

    def earlier_shoes(self, most: int) -> Iterator[tuple[list[Event], list[ShoeAmended]]]:
        """Latest first: each one's events, and the corrections made after it had ended."""
        for end, start in pairwise(self._checkpoints(most + 1)):
            yield self._ended_shoe(start, end)

    def every_shoe(self) -> Iterator[tuple[list[Event], list[ShoeAmended] | None]]:
        """Oldest first. The last has not ended, and so has None for its later corrections."""
        starts = self._checkpoints(_NO_END)[::-1]
        for start, end in pairwise(starts):
            yield self._ended_shoe(start, end)
        if starts:
            yield self._shoe(starts[-1], _NO_END), None

    def streams(self) -> list["Log"]:
        """The table's, and then each recording's."""
        sql = "SELECT stream FROM events WHERE type = 'ShoeOpened' GROUP BY 1 ORDER BY min(seq)"
        names = dict.fromkeys([TABLE_STREAM, *(name for (name,) in self._query(sql))])
        return [Log(self.connection, name=name) for name in names]

    def coup_times(self) -> dict[str, float]:
        """When each got its first card."""
        where = "stream = ? AND type = 'CardDealt'"
        sql = f"SELECT json_extract(body, '$.coup'), min(at) FROM events WHERE {where} GROUP BY 1"
        return dict(self._query(sql, self.name))

    def coup_ids(self) -> set[str]:
        played = "SELECT json_extract(body, '$.coup') FROM events WHERE type = 'CoupOpened'"
        imported = "SELECT json_extract(body, '$.id') FROM events WHERE stream = ?"
        return {coup for (coup,) in self._query(f"{played} UNION {imported}", _IMPORTED_STREAM)}

    def imported(self) -> list[str]:
        sql = "SELECT body FROM events WHERE stream = ? ORDER BY seq"
        return [body for (body,) in self._query(sql, _IMPORTED_STREAM)]

    def add_imported(self, records: Iterable[str], at: float) -> None:
        """All or nothing."""
        kind = _IMPORTED_STREAM, "CoupImported", 1, at, "dealer"
        self._write([(uuid.uuid4().hex, *kind, body) for body in records], None)

    def _ended_shoe(self, start: int, end: int) -> tuple[list[Event], list[ShoeAmended]]:
        events = self._shoe(start, end)
        opened = events[0]
        assert isinstance(opened, ShoeOpened)
        later = self._events("type = 'ShoeAmended' AND seq > ?", end)
        return events, [e for e in later if isinstance(e, ShoeAmended) and e.shoe == opened.shoe]

    def _checkpoints(self, most: int) -> list[int]:
        sql = "SELECT seq FROM events WHERE stream = ? AND type = 'ShoeOpened' ORDER BY seq DESC"
        return [seq for (seq,) in self._query(f"{sql} LIMIT ?", self.name, most)]

    def _shoe(self, start: int, end: int) -> list[Event]:
        opened, *later = self._events("seq >= ? AND seq < ?", start, end)
        assert isinstance(opened, ShoeOpened)
        if "evening" not in opened.model_fields_set:
            opened = opened.model_copy(update={"evening": self._first_evening(start)})
        return [opened, *later]

    def _first_evening(self, before: int) -> Evening:
        """A checkpoint of format 1 holds balances but no buy-ins, so those are gathered here."""
        seats, cash = dict[str, int | None](), []
        for number, event in enumerate(self._events("type = 'BoughtIn' AND seq < ?", before)):
            assert isinstance(event, BoughtIn)
            seats = with_seat(seats, event.player)
            cash.append(Cash(id=f"first-{number}", player=event.player, cents=event.cents))
        return Evening(seats=seats, cash=tuple(cash))

    def _events(self, where: str, *values: object) -> list[Event]:
        sql = f"SELECT type, version, body FROM events WHERE stream = ? AND {where} ORDER BY seq"
        return [_decode(*row) for row in self._query(sql, self.name, *values)]

    def file_recording(self, recording: "Log", name: str) -> bool:
        """Copy in another log, apart from the table's events. False if `name` is filed already."""
        stream = f"recording:{name}"
        if self.has_accepted(stream):
            return False
        columns = "id, ?, type, version, at, actor, body"
        self._write(recording._query(f"SELECT {columns} FROM events ORDER BY seq", stream), stream)
        return True

    def _query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        try:
            return self.connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise StoreError(f"The record cannot be read: {error}.") from error

    def _write(self, rows: Sequence[tuple[object, ...]], command_id: str | None) -> None:
        try:
            with transaction(self.connection):
                self.connection.executemany(_INSERT, rows)
                if command_id is not None:
                    self.connection.execute("INSERT INTO commands VALUES (?)", (command_id,))
        except sqlite3.Error as error:
            raise StoreError(f"The record cannot be written: {error}.") from error


def _decode(kind: str, version: int, body: str) -> Event:
    if kind not in EVENT_TYPES or version > EVENT_VERSION:
        raise StoreError("The record was written by a newer Dealer. Upgrade to open it.")
    try:
        return EVENT_TYPES[kind].model_validate_json(body)
    except ValidationError as error:
        raise StoreError(f"The record is damaged: a {kind} event cannot be read.") from error
