import pytest

from dice_dojo.authoring.scaffold import SEED
from dice_dojo.errors import KitError
from dice_dojo.kit.kata import Kata

TEXT = (SEED.folder / "kata.toml").read_text(encoding="utf-8")


def saved(tmp_path, text, encoding="utf-8"):
    kata = Kata(tmp_path, "sums")
    kata.folder.mkdir(parents=True)
    (kata.folder / "kata.toml").write_text(text, encoding=encoding, newline="\r\n")
    return kata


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
        ("points = 1", "points = true", "`points` must be a number above 0"),
        ("points = 1", "colour = 1", "`colour` is not a known key. Use only: id title"),
        ('title = "Digit sum"', 'title = " "', "stage 1: `title` must be text"),
        ('title = "Digital root"', "", "stage 2: `title` is missing"),
        ('["digit_sum"]', "[]", "`functions` must be a list of texts"),
        ('["digit_sum"]', '["digit_sum", 2]', "`functions` must be a list of texts"),
        (TEXT[TEXT.index("[[stages]]") :], "", "Start each with a line [[stages]]"),
        (TEXT[TEXT.index("[[stages]]") :], "stages = [1]", "Start each with a line [[stages]]"),
        ("[[stages]]", "[stages]", "is not valid TOML"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_reported_with_the_file_the_key_and_the_fix(tmp_path, old, new, words):
    kata = saved(tmp_path, TEXT.replace(old, new))
    with pytest.raises(KitError) as refusal:
        assert kata.manifest
    assert str(refusal.value).startswith(str(kata.folder / "kata.toml"))
    assert words in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    kata = saved(tmp_path, TEXT.replace("Seed kata", "Café – 3 × 4"), encoding)
    assert kata.manifest.title == "Café – 3 × 4"
    assert kata.stages == SEED.stages


def test_hints_may_be_left_out(tmp_path):
    kata = saved(tmp_path, TEXT[: TEXT.index("hints =")])
    assert kata.stages[0].hints == ()
