"""Opens the zip packages that DOCX and XLSX files are."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from gate.documents.limits import MAX_UNPACKED_BYTES, check_size
from gate.errors import DocumentError

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # holds both encrypted packages and the formats before 2007


@contextmanager
def open_package(data: bytes, kind: str) -> Iterator[zipfile.ZipFile]:
    """Any failure to parse the package, inside the block too, is reported as a corrupt file."""
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise DocumentError("it is encrypted; save a copy without the password")
        raise DocumentError(f"it is encrypted or in an old Office format; save it as {kind} without a password")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            # zipfile never unpacks more than an entry declares, so the declared sizes can be trusted.
            check_size(sum(entry.file_size for entry in package.infolist()), MAX_UNPACKED_BYTES, "unpacked, it is")
            yield package
    except DocumentError:
        raise
    except Exception as error:  # the zip, XML and spreadsheet parsers raise a dozen unrelated kinds
        raise DocumentError(f"it is corrupt, or not really {kind}") from error
