"""Files as they arrive: plain, compressed, archived or in a folder."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

import chardet

from lexmap.errors import InputError
from lexmap.formats.archives import MAX_BYTES, Budget, Member, is_archive, is_litter
from lexmap.formats.workbook import XLS_SIGNATURE, workbook_sheets

MAX_ROWS = 5_000_000

# What editors and spreadsheets save today. Rarer code pages only make short files ambiguous.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("cp932", "cp949", "gb18030", "big5hkscs", "mac-roman"),
)
# StarDict's and dictd's files come in sets, and any one of them stands for its set.
_PART = re.compile(r"(?i)(.+)\.(?:ifo|syn|idx|index|dict)(?:\.[dg]z)?")
_ABOUT = re.compile(
    r"(?i)(read.?me|licen[cs]e|copying|citation|changelog)(\.(txt|md|bib|pdf|html))?"
)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    sheets: tuple["File", ...] = ()  # all of a workbook's. Its data is that of the largest.

    def text(self) -> str:
        """The content with LF line ends and no byte-order marks."""
        if max(self.data.count(b"\n"), self.data.count(b"\r")) > MAX_ROWS:
            raise InputError("It has more than {limit:,} rows. Split it.", limit=MAX_ROWS).at(
                self.name
            )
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

    def head(self) -> str:
        """Enough of the start to tell a format by its ASCII marks, in any encoding."""
        start = self.data[:8000].replace(b"\0", b"").replace(b"\r", b"\n")
        return start.decode("ascii", "ignore").lstrip()

    def lines(self) -> list[str]:
        """Split at line ends only: str.splitlines would also split inside a sentence."""
        return self.text().removesuffix("\n").split("\n")


def load(path: str | Path) -> list[File]:
    """The files at a path: itself, an archive's members, or all that a folder holds."""
    path = Path(path)
    try:
        if path.is_dir():
            folder, members = path, sorted(path.rglob("*"))
        elif (
            path.is_file()
            and (part := _PART.fullmatch(path.name))
            and len(members := _parts(path, part[1])) > 1
        ):
            folder = path.parent
        else:
            with path.open("rb") as stream:
                return unpack(path.name, stream)
        budget, found = Budget(path.name), []
        for member in members:
            name = member.relative_to(folder).as_posix()
            if member.is_file() and not is_litter(name):
                with member.open("rb") as stream:
                    found.append(budget.read(name, stream))
        return _files(found, budget)
    except OSError as error:
        raise InputError("It cannot be read: {reason}.", reason=error.strerror).at(
            str(path)
        ) from None


def _parts(path: Path, stem: str) -> list[Path]:
    named = ((other, _PART.fullmatch(other.name)) for other in sorted(path.parent.iterdir()))
    return [other for other, part in named if part and part[1] == stem]


def unpack(name: str, stream: IO[bytes]) -> list[File]:
    """The file in a stream, or an archive's members. A workbook becomes text."""
    own_name, data = Budget(name).read(name, stream)
    if not is_archive(data):
        return [_plain_file(own_name, data)]
    members = (budget := Budget(name)).members_of(name, data)
    if workbook := _workbook(name, data, members):
        return [workbook]
    return _files(sorted(members, key=lambda member: member[0]), budget)


def _files(members: list[Member], budget: Budget) -> list[File]:
    """Without a read-me or a licence. Of archives within archives, only workbooks are opened."""
    files = [
        (name.lower().endswith(".xlsx") and _workbook(name, data, budget.members_of(name, data)))
        or (_plain_file(name, data) if name.lower().endswith(".xls") else File(name, data))
        for name, data in members
    ]
    return [one for one in files if not _ABOUT.fullmatch(PurePosixPath(one.name).name)] or files


def _plain_file(name: str, data: bytes) -> File:
    """Return a file that is not an archive. An XLS workbook becomes text."""
    return _as_text(name, data) if data.startswith(XLS_SIGNATURE) else File(name, data)


def _workbook(name: str, data: bytes, members: list[Member]) -> File | None:
    names = {one for one, _ in members}
    if "xl/workbook.xml" in names:
        parts = (part for one, part in members if one.startswith("xl/worksheets/"))
        return _as_text(name, data, parts)
    if names & {"[Content_Types].xml", "META-INF/manifest.xml"}:
        raise InputError("This is an office document. Save it as XLSX, CSV or plain text.").at(name)
    return None


def _as_text(name: str, workbook: bytes, sheets_xml: Iterable[bytes] = ()) -> File:
    texts, largest = workbook_sheets(name, workbook, sheets_xml)
    sheets = {
        title: File(f"{name} ({title})", text.encode("utf-8-sig")) for title, text in texts.items()
    }
    return File(name, sheets[largest].data, tuple(sheets.values()) if len(sheets) > 1 else ())


def only(files: list[File]) -> File:
    """The one file of a format that has no parts."""
    if len(files) != 1:
        raise InputError("One file is needed here, and {count} were found.", count=len(files))
    return files[0]


def part_named(files: list[File], ending: str) -> File:
    """One of a format's several files."""
    found = [file for file in files if file.name.lower().endswith(ending)]
    if len(found) != 1:
        raise InputError(
            "This format needs one {ending} file, and {count} were found. Give its files together.",
            ending=ending,
            count=len(found),
        )
    return found[0]
