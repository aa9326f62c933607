"""An S3 bucket that fails as a folder does: soon, and with an OSError."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from storages.backends.s3 import S3Storage


@contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        raise OSError(f"The storage failed. {error}") from error


class Bucket(S3Storage):  # type: ignore[misc]
    client_config = Config(connect_timeout=3, read_timeout=15, retries={"total_max_attempts": 3})
    max_memory_size = 2**25  # a larger download is spooled to disk
    # A type guessed from ".json.gz" would come with a Content-Encoding, which some stores unpack.
    object_parameters = {"ContentType": "application/octet-stream"}

    @_as_os_error()
    def _open(self, name: str, mode: str = "rb") -> Any:
        file = super()._open(name, mode)
        file.seek(0)  # downloads it, here and not at the caller's first read
        return file

    _save = _as_os_error()(S3Storage._save)
    delete = _as_os_error()(S3Storage.delete)
    exists = _as_os_error()(S3Storage.exists)
    listdir = _as_os_error()(S3Storage.listdir)
    get_modified_time = _as_os_error()(S3Storage.get_modified_time)
