"""A time axis on which long lulls are folded, so that a run resumed a day later still fills its width."""

import bisect
import math
from collections.abc import Iterator, Sequence

_FOLD_SHARE = 0.07  # of the working time, for each lull
_ALL_FOLDS_SHARE = 0.35
_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600)


class Axis:
    """Maps times to places, which are seconds from the start with each long lull counted as `fold` seconds."""

    def __init__(self, start: float, end: float, lulls: Sequence[tuple[float, float]] = ()) -> None:
        self.start = start
        self.end = end
        worked = max(1.0, end - start - sum(stop - begin for begin, stop in lulls))
        self.fold = worked * min(_FOLD_SHARE, _ALL_FOLDS_SHARE / max(1, len(lulls)))
        self.lulls = [(begin, stop) for begin, stop in lulls if stop - begin > 2 * self.fold]
        self._times = [start]
        self._places = [0.0]  # of each corner: a lull's start is odd, and its end even
        for begin, stop in self.lulls:
            place = self._places[-1] + begin - self._times[-1]
            self._times += begin, stop
            self._places += place, place + self.fold
        self.length = self.place(end)

    def place(self, time: float) -> float:
        return _along(time, self._times, self._places)

    def time(self, place: float) -> float:
        return _along(place, self._places, self._times)

    def ticks(self, first: float, last: float, step: float) -> Iterator[tuple[float, float]]:
        """Yield the place and the reading of each tick between two places. Readings leave the folded lulls out."""
        for number, begin in enumerate(self._places[::2]):
            stop = self._places[2 * number + 1] if number < len(self.lulls) else math.inf
            folded = number * self.fold
            count = math.ceil((max(first, begin) - folded) / step - 1e-9)
            while (place := count * step + folded) <= last and place < stop:
                yield place, count * step
                count += 1


def round_step(seconds: float) -> float:
    """Round seconds up to a step that suits a ruler."""
    return next((step for step in _STEPS if step >= seconds), math.ceil(seconds / _STEPS[-1]) * _STEPS[-1])


def _along(value: float, given: Sequence[float], wanted: Sequence[float]) -> float:
    corner = max(0, bisect.bisect_right(given, value) - 1)
    past = value - given[corner]
    if corner % 2:
        past *= (wanted[corner + 1] - wanted[corner]) / (given[corner + 1] - given[corner])
    return wanted[corner] + past
