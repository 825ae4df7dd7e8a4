"""Student's t intervals."""

import math
import statistics
from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float  # the standard error
    freedom: int

    def margin(self, confidence=0.95):
        return self.error * critical_t(confidence, self.freedom)

    def differs_from_zero(self, confidence=0.95):
        return abs(self.value) > self.margin(confidence)


def mean_of(sample):
    error = statistics.stdev(sample) / math.sqrt(len(sample))
    return Estimate(statistics.fmean(sample), error, len(sample) - 1)


def difference_of(first, second):
    """Between the means of two samples of one size."""
    error = math.hypot(first.error, second.error)
    return Estimate(first.value - second.value, error, first.freedom + second.freedom)


def chance_within(angle, freedom):
    """P(|t| < tan(angle) * sqrt(freedom)), by Abramowitz and Stegun 26.7.3 and 26.7.4."""
    is_odd = freedom % 2
    term, series = math.cos(angle) ** is_odd, 0.0
    for power in range(is_odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    series *= math.sin(angle)
    return (angle + series) * 2 / math.pi if is_odd else series


def critical_t(confidence, freedom):
    low, high = 0.0, math.pi / 2
    while high - low > 1e-12:
        middle = (low + high) / 2
        low, high = (middle, high) if chance_within(middle, freedom) < confidence else (low, middle)
    return math.tan(low) * math.sqrt(freedom)
