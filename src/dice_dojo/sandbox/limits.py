"""What a submission may use."""

from dataclasses import dataclass

MEGABYTE = 2**20
USUAL_SECONDS = 2.0
PATIENCE = 5


@dataclass(frozen=True)
class Limits:
    seconds: float = USUAL_SECONDS
    memory_mb: int = 512
    output_bytes: int = 1000
    files_mb: int = 16
    processes: int = 8

    @property
    def scale(self) -> float:
        """Every allowance of time grows with the limit for one call."""
        return self.seconds / USUAL_SECONDS

    def budget(self, pace: float) -> "Budget":
        """For a batch whose suite allows so many seconds a call."""
        return Budget(max(USUAL_SECONDS, pace) * self.scale, pace * self.scale)


@dataclass(frozen=True)
class Budget:
    """The time for one request, in seconds.

    No call may take more than `stall`. The calls so far may take `stall` plus `pace` for each
    one finished. The calls numbered in `patient` get PATIENCE times the stall.
    """

    stall: float
    pace: float
    patient: frozenset[int] = frozenset()

    def for_call(self, index: int) -> float:
        return self.stall * PATIENCE if index in self.patient else self.stall

    def so_far(self, index: int) -> float:
        for_the_patient = self.stall * (PATIENCE - 1) * len(self.patient)
        return self.stall + for_the_patient + self.pace * index
