"""Backup files, read and written from docs/backups.md alone."""

import gzip
import hashlib
import json


def lines_of(path):
    packed = path.read_bytes().partition(b"\n")[2]
    return [json.loads(line) for line in gzip.decompress(packed).splitlines()]


def rows_of(path, table):
    lines = lines_of(path)
    [at] = [
        n for n, line in enumerate(lines) if isinstance(line, dict) and line.get("table") == table
    ]
    rows = lines[at + 1 :][: lines[at]["rows"]]
    return [dict(zip(lines[at]["columns"], row, strict=True)) for row in rows]


def sealed(packed, format=1):
    return f"fmsf-backup {format} {hashlib.sha256(packed).hexdigest()}\n".encode() + packed


def file_of(lines):
    return sealed(gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode()))
