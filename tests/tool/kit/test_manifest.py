import pytest

from dice_dojo.authoring.scaffold import SEED
from dice_dojo.errors import KitError
from dice_dojo.kit.manifest import read_manifest

TEXT = (SEED.folder / "kata.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "", "`format` is missing. Write, for example: format = 1"),
        ("format = 1", "format = 2", "from a newer Dice Dojo. Upgrade"),
        ("points = 1", 'points = "1"', "stage 1: `points` must be a number above 0"),
        ("points = 1", "points = nan", "`points` must be a number above 0"),
        ("hints =", "hint =", "`hint` is not a known key. Did you mean `hints`?"),
        ('id = "digital_root"', 'id = "digit_sum"', 'stage 2: `id` repeats "digit_sum"'),
        ('id = "digit_sum"', 'id = "Digit sum"', "`id` must be a lower-case name"),
        ("points = 1", 'kind = "bonus"', '`kind` must be "core" or "extension"'),
        ("points = 1", 'kind = "extension"', "Put a core stage first"),
        ("digit_sum(7) == 7", "digit_sum(7) = 7", "which is not one comparison"),
        ('["digit_sum"]', '"digit_sum"', "`functions` must be a list of texts"),
        ("[[stages]]", "[stages]", "is not valid TOML"),
    ],
)
def test_a_fault_is_reported_with_the_file_the_key_and_the_fix(tmp_path, old, new, words):
    path = tmp_path / "kata.toml"
    path.write_text(TEXT.replace(old, new), encoding="utf-8")
    with pytest.raises(KitError) as refusal:
        read_manifest(path)
    assert str(refusal.value).startswith(str(path))
    assert words in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "kata.toml"
    path.write_text("# Café\n" + TEXT, encoding=encoding, newline="\r\n")
    assert read_manifest(path) == SEED.manifest
