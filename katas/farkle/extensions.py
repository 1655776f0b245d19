def best_selection(roll: list[int]) -> list[int]:
    """Return the dice of the roll that score most, sorted. A bust gives an empty list."""
    raise NotImplementedError


def house_table(name: str) -> dict[tuple[int, ...], int]:
    """Return the table called "standard", "basic" or "generous".

    A table maps each combination, as a sorted tuple, to its points: {(1,): 100, ...}.
    """
    raise NotImplementedError
