"""Files as they arrive: plain, compressed, archived or in a folder.

Archives are read in memory, so nothing in them can be written to disk.
"""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

import chardet

from lexmap.errors import InputError

MAX_BYTES = 512 * 2**20  # unpacked, for one file or one archive
MAX_MEMBERS = 200_000

# What editors and spreadsheets save today. Rarer code pages only make short files ambiguous.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("cp932", "cp949", "gb18030", "big5hkscs", "mac-roman"),
)
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh9": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    def text(self) -> str:
        """The content with LF line ends and no byte-order marks."""
        found = chardet.detect(self.data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)
        if found["encoding"] is None:
            raise InputError("This is not a text file. Save it as UTF-8 text.").at(self.name)
        try:
            text = self.data.decode(found["encoding"])
            if (
                not found["encoding"].lower().startswith(("utf", "ascii"))
                and self._is_mostly_utf8()
            ):
                self.data.decode()  # a few stray bytes must not turn every accent into mojibake
        except UnicodeDecodeError as error:
            raise InputError("This row is in another encoding. Save the file as UTF-8.").at(
                self.name, self.data.count(b"\n", 0, error.start) + 1
            ) from None
        if "\0" in text:
            raise InputError("This is not a text file. Save it as UTF-8 text.").at(self.name)
        return re.sub("\r\r?\n?", "\n", text).replace("\ufeff", "").removesuffix("\x1a")

    def _is_mostly_utf8(self) -> bool:
        text = self.data.decode(errors="replace")
        return 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore"))

    def lines(self) -> list[str]:
        """Split at line ends only: str.splitlines would also split inside a sentence."""
        return self.text().removesuffix("\n").split("\n")


def load(path: str | Path) -> list[File]:
    """The files at a path: itself, an archive's members, or all that a folder holds."""
    path = Path(path)
    try:
        if not path.is_dir():
            with path.open("rb") as stream:
                return unpack(path.name, stream)
        budget = _Budget(path.name)
        files = []
        for member in sorted(path.rglob("*")):
            name = member.relative_to(path).as_posix()
            if member.is_file() and not _is_litter(name):
                with member.open("rb") as stream:
                    files.append(budget.read(name, stream))
        return files
    except OSError as error:
        raise InputError("It cannot be read: {reason}.", reason=error.strerror).at(
            str(path)
        ) from None


def unpack(name: str, stream: IO[bytes]) -> list[File]:
    """The file in a stream or, if it is a zip or tar archive, its members."""
    file = _Budget(name).read(name, stream)
    if not (file.data.startswith(b"PK\3\4") or file.data[257:262] == b"ustar"):
        return [file]
    budget = _Budget(name)
    try:
        files = [budget.read(*member) for member in _members(file) if not _is_litter(member[0])]
    except (*_DAMAGE, RuntimeError):  # zipfile's word for a password or an unknown method
        raise _damaged(name) from None
    if any(file.name in ("[Content_Types].xml", "META-INF/manifest.xml") for file in files):
        raise InputError("This is an office document. Save it as CSV or plain text.").at(name)
    return sorted(files, key=lambda file: file.name)


def only(files: list[File]) -> File:
    """The one file of a format that has no parts."""
    if len(files) != 1:
        raise InputError("One file is needed here, and {count} were found.", count=len(files))
    return files[0]


class _Budget:
    """Reads files, decompressed, until they pass the limits together."""

    def __init__(self, name: str) -> None:
        self.name, self.bytes, self.members = name, MAX_BYTES, MAX_MEMBERS

    def read(self, name: str, stream: IO[bytes]) -> File:
        self.members -= 1
        if self.members < 0:
            raise InputError("It holds more than {limit:,} files.", limit=MAX_MEMBERS).at(self.name)
        data = self._drain(stream)
        for magic, decompress in _DECOMPRESSORS.items():
            if data.startswith(magic):
                try:
                    data = self._drain(decompress(io.BytesIO(data)))
                except _DAMAGE:
                    raise _damaged(name) from None
                name = re.sub(r"(?i)\.(gz|bz2|xz)$", "", name)
        self.bytes -= len(data)
        return File(name, data)

    def _drain(self, stream: IO[bytes]) -> bytes:
        buffer = io.BytesIO()
        while block := stream.read(2**20):
            if buffer.tell() + len(block) > self.bytes:
                raise InputError(
                    "It is larger than {limit} MiB when unpacked. Split it.",
                    limit=MAX_BYTES // 2**20,
                ).at(self.name)
            buffer.write(block)
        return buffer.getvalue()


def _members(archive: File) -> Iterator[tuple[str, IO[bytes]]]:
    if archive.data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(archive.data)) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    yield entry.filename.replace("\\", "/"), zipped.open(entry)
    else:
        with tarfile.open(fileobj=io.BytesIO(archive.data), mode="r:") as tarred:
            for member in tarred:
                if member.isfile() and (stream := tarred.extractfile(member)):
                    yield member.name.removeprefix("./"), stream


def _is_litter(name: str) -> bool:
    """Whether a desktop or a version control system left this file behind."""
    return any(
        (part.startswith(".") and part != "..") or part in ("__MACOSX", "Thumbs.db", "desktop.ini")
        for part in PurePosixPath(name).parts
    )


def _damaged(name: str) -> InputError:
    return InputError("It cannot be unpacked: it is damaged, cut short or locked.").at(name)
