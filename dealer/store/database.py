"""Opens the data file safely: one process at a time, durable commits, ordered migrations."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from dealer.errors import DealerError

APPLICATION_ID = int.from_bytes(b"DEAL")

Migrations = Sequence[tuple[str, ...]]

# PRAGMA user_version counts how many of these have run. Only ever append.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE events (
            seq INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            stream TEXT NOT NULL,
            type TEXT NOT NULL,
            version INTEGER NOT NULL,
            at REAL NOT NULL,
            actor TEXT NOT NULL,
            body TEXT NOT NULL
        )""",
        "CREATE INDEX checkpoints ON events (stream, seq) WHERE type = 'ShoeOpened'",
        "CREATE TABLE commands (id TEXT PRIMARY KEY) WITHOUT ROWID",
    ),
    ("CREATE INDEX amendments ON events (stream, seq) WHERE type = 'ShoeAmended'",),
]


class StoreError(DealerError):
    """The data cannot be opened or written."""


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")


def connect(file: Path | None, migrations: Migrations | None = None) -> sqlite3.Connection:
    """With no file, the database lives in memory. A file that is refused is left as it was."""
    migrations = migrations or MIGRATIONS
    try:
        connection = sqlite3.connect(
            file or ":memory:", isolation_level=None, check_same_thread=False, timeout=1
        )
    except sqlite3.Error as error:
        raise StoreError(f"Cannot open {file}: {error}.") from error
    try:
        version = _checked_version(connection, file, len(migrations))
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")
        _migrate(connection, file, version, migrations)
    except sqlite3.Error as error:
        connection.close()
        raise StoreError(f"Cannot open {file}: {error}. It has not been changed.") from error
    except StoreError:
        connection.close()
        raise
    return connection


def connect_to_read(file: Path) -> sqlite3.Connection:
    """It sees the file as it is now, whatever a running table goes on to write."""
    try:
        connection = sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)
        connection.execute("BEGIN")
        _checked_version(connection, file, len(MIGRATIONS))
    except sqlite3.Error as error:
        raise StoreError(f"Cannot open {file}: {error}.") from error
    return connection


def _checked_version(connection: sqlite3.Connection, file: Path | None, newest: int) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    owner = connection.execute("PRAGMA application_id").fetchone()[0]
    if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError(f"{file} is not Dealer's. Choose another folder with --data.")
    if version > newest:
        raise StoreError(f"{file} was written by a newer Dealer. Upgrade to open it.")
    return version


def _migrate(
    connection: sqlite3.Connection, file: Path | None, version: int, migrations: Migrations
) -> None:
    if file and 0 < version < len(migrations):
        with closing(sqlite3.connect(file.with_suffix(f".format-{version}.db"))) as backup:
            connection.backup(backup)
    for number, statements in enumerate(migrations[version:], version + 1):
        with transaction(connection):
            for statement in statements:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {number}")
