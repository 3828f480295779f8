"""SOAP, of Vyas and others: Adam in the axes along which each matrix's gradients are uncorrelated."""

import torch
from torch import Tensor

MOMENTUM, MEMORY = 0.95, 0.99  # The fractions that each step keeps of the gradients' mean, and of their squares.
STEPS_BETWEEN_AXES = 40


class Soap:
    """Trains one matrix."""

    def __init__(self, weight: Tensor, decay: float) -> None:
        self.weight, self.decay, self.steps = weight, decay, 0
        self.mean, self.square = torch.zeros_like(weight), torch.zeros_like(weight)  # Both are in the axes.
        self.covariances = [torch.zeros(size, size) for size in weight.shape]  # Of the rows, and of the columns.
        self.axes = [torch.eye(size) for size in weight.shape]

    def find_axes(self) -> None:
        axes = [torch.linalg.eigh(each / each.trace() + 1e-9 * torch.eye(len(each)))[1] for each in self.covariances]
        left, right = (new.T @ old for new, old in zip(axes, self.axes, strict=True))
        self.axes = axes
        self.mean = left @ self.mean @ right.T
        self.square = left.square() @ self.square @ right.square().T

    def step(self, rate: float) -> None:
        gradient, self.weight.grad = self.weight.grad, None
        assert gradient is not None
        for covariance, side in zip(self.covariances, (gradient, gradient.T), strict=True):
            covariance.addmm_(side, side.T, beta=MEMORY)
        if self.steps % STEPS_BETWEEN_AXES == 0 or self.steps < STEPS_BETWEEN_AXES // 4:
            self.find_axes()
        self.steps += 1
        left, right = self.axes
        turned = left.T @ gradient @ right
        self.mean.lerp_(turned, 1 - MOMENTUM)
        self.square.lerp_(turned.square(), 1 - MEMORY)
        unbiased = rate * (1 - MEMORY**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        move = left @ (self.mean / (self.square.sqrt() + 1e-12))
        self.weight.detach().addmm_(move, right.T, beta=1 - rate * self.decay, alpha=-unbiased)
