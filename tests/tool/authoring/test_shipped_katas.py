import pytest

from dice_dojo.kit.kit import Kit


@pytest.mark.parametrize("name", Kit().names())
def test_dojo_verify_is_green(dojo, name):
    done = dojo("verify", name)
    assert (done.returncode, done.stdout.count("✓")) == (0, 8), done.stdout
