"""A kit: a folder of katas. One is built in; `dojo --kit DIR` picks another."""

from dataclasses import dataclass
from pathlib import Path

from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import Kata, slug

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the kit inside the package; a checkout has it beside src/.
BUILT_IN = PACKAGE / "_kit" if (PACKAGE / "_kit").is_dir() else PACKAGE.parents[1]


@dataclass(frozen=True)
class Kit:
    root: Path = BUILT_IN

    @property
    def built_in(self) -> bool:
        return self.root == BUILT_IN

    def names(self) -> list[str]:
        return sorted(path.parent.name for path in self.root.glob("katas/*/kata.toml"))

    def katas(self) -> list[Kata]:
        """Every kata, in the order in which to take them."""
        katas = [Kata(self.root, name) for name in self._names_or_error()]
        return sorted(katas, key=lambda kata: kata.manifest.order)

    def kata(self, name: str) -> Kata:
        names = self._names_or_error()
        for known in names:
            if slug(known) == slug(name.rstrip("/\\")):
                return Kata(self.root, known)
        raise DojoError(f"There is no kata called '{name}'. Choose one of: {', '.join(names)}.")

    def _names_or_error(self) -> list[str]:
        if names := self.names():
            return names
        raise DojoError(
            f"{self.root} is not a kit: it has no katas/<name>/kata.toml. "
            f'Check the path, or start one with: dojo --kit "{self.root}" new NAME'
        )
