"""How large a download may be. Each limit is far above real use."""

from dice_dojo.core.limits import LARGEST_CODE, MEGABYTE

FILE = 64 * MEGABYTE  # A notebook with its plots.
CODE = LARGEST_CODE
INNER_ARCHIVE = 64 * MEGABYTE  # A student's own zip, packed.
STUDENT = 256 * MEGABYTE  # All that is read for one student, unpacked.
STUDENT_FILES = 20_000
DOWNLOAD_FILES = 1_000_000
NESTING = 3  # Zips within zips, below the download itself.
FOLDER_DEPTH = 30
