"""How large a download may be. Each limit is far above real use."""

from dice_dojo.sandbox.limits import MEGABYTE

FILE = 64 * MEGABYTE  # A notebook with its plots.
CODE = 1 * MEGABYTE  # A .py file, or the code cells of a notebook together.
INNER_ARCHIVE = 64 * MEGABYTE  # A student's own zip, packed.
STUDENT = 256 * MEGABYTE  # All that is read for one student, unpacked.
STUDENT_FILES = 20_000
ALONG = 8 * MEGABYTE  # The files that come along with an answer, together.
ALONG_FILES = 1_000
DOWNLOAD_FILES = 1_000_000
NESTING = 3  # Zips within zips, below the download itself.
FOLDER_DEPTH = 30


def too_large(name: str, size: int, most: int) -> str:
    measure, limit = f"{size / MEGABYTE:,.1f} MB", f"{most // MEGABYTE} MB"
    if round(size / MEGABYTE, 1) * MEGABYTE <= most:  # It would read as within the limit.
        measure = f"just over {limit}"
    return (
        f"{name} is too large: {measure}, and the limit is {limit}. "
        "Remove the large outputs or data, and hand it in again."
    )
