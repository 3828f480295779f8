"""Vectors and quaternions in bulk. The first dimension of a tensor holds x, y, z or w, x, y, z."""

import torch
from torch import Tensor

RIGHT, UP, BACK = torch.eye(3)[:, :, None]


def dot(a: Tensor, b: Tensor) -> Tensor:
    return (a * b).sum(0)


def cross(a: Tensor, b: Tensor) -> Tensor:
    (ax, ay, az), (bx, by, bz) = a.unbind(), b.unbind()
    return torch.stack([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])


def length(v: Tensor) -> Tensor:
    """Never quite zero, so that it has a gradient everywhere."""
    return (dot(v, v) + 1e-8).sqrt()


def unit(v: Tensor) -> Tensor:
    return v / length(v)


def across(v: Tensor, axis: Tensor) -> Tensor:
    """The part of `v` at right angles to the unit `axis`."""
    return v - axis * dot(v, axis)


def rotate(q: Tensor, v: Tensor) -> Tensor:
    twice = 2 * cross(q[1:], v)
    return v + q[0] * twice + cross(q[1:], twice)


def conjugate(q: Tensor) -> Tensor:
    return torch.cat([q[:1], -q[1:]])


def compose(a: Tensor, b: Tensor) -> Tensor:
    w = a[0] * b[0] - dot(a[1:], b[1:])
    return torch.cat([w[None], a[0] * b[1:] + b[0] * a[1:] + cross(a[1:], b[1:])])


def small_turn(angles: Tensor) -> Tensor:
    """The quaternion of a short rotation vector."""
    return unit(torch.cat([torch.ones_like(angles[:1]), angles / 2]))


def angles_of(q: Tensor) -> Tensor:
    """The rotation vector of a small turn."""
    return 2 * q[1:] * q[0].sign()


def turn_between(a: Tensor, b: Tensor) -> Tensor:
    """The shortest turn from one unit vector to another."""
    return unit(torch.cat([1 + dot(a, b)[None], cross(a, b)]))
