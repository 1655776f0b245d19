def best_category(yacht, dice, categories, names):
    """Name the answer, whatever kind of object the student's categories are."""
    answer = yacht.best_category(dice, list(categories))
    for category, name in zip(categories, names, strict=True):
        if type(answer) in (type(category), int) and answer == category:
            return f"Category.{name}"
    return answer


def score_by_keyword(yacht, dice, category):
    return yacht.score(dice, category, yacht_is_full_house=True)
