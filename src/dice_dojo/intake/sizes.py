"""How large a download may be. Each limit is far above real use."""

from dice_dojo.sandbox.limits import MEGABYTE

FILE = 64 * MEGABYTE  # A notebook with its plots.
CODE = 1 * MEGABYTE  # A .py file, or the code cells of a notebook together.
INNER_ARCHIVE = 64 * MEGABYTE  # A student's own zip, packed.
STUDENT = 256 * MEGABYTE  # All that is read for one student, unpacked.
STUDENT_FILES = 20_000
DOWNLOAD_FILES = 1_000_000
NESTING = 3  # Zips within zips, below the download itself.
FOLDER_DEPTH = 30


def too_large(name: str, size: int, most: int) -> str:
    return (
        f"{name} is too large: {size / MEGABYTE:,.1f} MB, and the limit is {most // MEGABYTE} MB. "
        "Remove the large outputs or data, and hand it in again."
    )
