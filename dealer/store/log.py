"""An append-only log of events. When `append` returns, they are on disk."""

import sqlite3
import uuid
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import ValidationError

from dealer.store.database import StoreError, connect, transaction
from dealer.table.events import EVENT_TYPES, EVENT_VERSION, BoughtIn, Event, ShoeAmended, ShoeOpened
from dealer.table.facts import Cash, Evening
from dealer.table.ledger import with_seat

TABLE_STREAM = "table"
_NO_END = 2**63 - 1
_INSERT = "INSERT INTO events (id, stream, type, version, at, actor, body) VALUES (?,?,?,?,?,?,?)"


class FolderInUse(StoreError):
    pass


class Log:
    def __init__(self, connection: sqlite3.Connection, lock: BaseFileLock | None = None) -> None:
        self.connection, self._lock = connection, lock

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
            events = self._shoe(start, end)
            opened = events[0]
            assert isinstance(opened, ShoeOpened)
            later = self._events("type = 'ShoeAmended' AND seq > ?", end)
            yield events, [e for e in later if isinstance(e, ShoeAmended) and e.shoe == opened.shoe]

    def _checkpoints(self, most: int) -> list[int]:
        sql = "SELECT seq FROM events WHERE stream = ? AND type = 'ShoeOpened' ORDER BY seq DESC"
        return [seq for (seq,) in self._query(f"{sql} LIMIT ?", TABLE_STREAM, most)]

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
        return [_decode(*row) for row in self._query(sql, TABLE_STREAM, *values)]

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
