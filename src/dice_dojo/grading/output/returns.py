"""The zip that takes each student's feedback back to the platform."""

import io
import zipfile

from dice_dojo.grading.download.roster import Roster
from dice_dojo.grading.mark import Mark
from dice_dojo.grading.platform import Platform
from dice_dojo.grading.task import Task


def feedback_zip(
    platform: Platform, marks: list[Mark], roster: Roster, task: Task
) -> tuple[bytes, list[str]]:
    """The zip, and those who handed in but whose feedback cannot go in it."""
    buffer, left_out = io.BytesIO(), []
    with zipfile.ZipFile(buffer, "w") as archive:
        for mark in marks:
            file, uploads = None, roster.uploads.get(mark.sender.id, [])
            if mark.sender.platform == platform.name and not mark.sender.doubt:
                own = [upload for upload in uploads if upload.sender.platform == platform.name]
                file = platform.feedback_file(mark, own, task)
            if file:
                add(archive, *file)
            elif uploads:
                left_out.append(mark.sender.label)
    return buffer.getvalue(), left_out


def add(archive: zipfile.ZipFile, name: str, content: str | bytes) -> None:
    """Without the time of day, so that the same feedback makes the same zip."""
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o644 << 16
    archive.writestr(info, content, zipfile.ZIP_DEFLATED)
