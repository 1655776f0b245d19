"""two hands that are equal have different hashes."""

import reference

STAGES = ["classes"]
SUMMARY = "give equal hands different hashes"


class Hand(reference.Hand):
    __hash__ = object.__hash__
