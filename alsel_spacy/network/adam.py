"""Adam, with a little weight decay."""

import numpy

from .model import Floats


class Adam:
    def __init__(self, parameter: Floats) -> None:
        self.parameter = parameter
        self.mean, self.square = numpy.zeros_like(parameter), numpy.zeros_like(parameter)

    def step(self, gradient: Floats, rate: float) -> None:
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient**2 - self.square)
        self.parameter -= rate * (self.mean / (numpy.sqrt(self.square) + 1e-6) + 0.02 * self.parameter)
