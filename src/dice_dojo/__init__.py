"""Dice Dojo. This package is internal and may change, apart from `dice_dojo.suite`."""
