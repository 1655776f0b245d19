from yacht import Category


def best_category(dice: list[int], open_categories: list[Category]) -> Category:
    """Return the open category in which the dice score most.

    A tie goes to the category that comes first in `Category`.
    """
    raise NotImplementedError


def play_game(rolls: list[list[int]]) -> int:
    """Return the total of a game in which each roll fills the best category still open."""
    raise NotImplementedError
