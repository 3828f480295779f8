"""What the network is given, and what it should find. include/whipcord/vr/detail/learned/senses.hpp does the same."""

import math
from dataclasses import dataclass

import torch
from clips import (
    ANKLES,
    CHEST,
    ELBOWS,
    HEAD,
    HIPS,
    KNEES,
    NECK,
    PELVIS,
    RATE,
    SHOULDERS,
    WRISTS,
    Motion,
)
from geometry import BACK, RIGHT, UP, compose, cross, length, rotate, small_turn, unit
from torch import Tensor

# Members of VrProportions, in the order of the network's inputs. Each is divided by the first.
SIZES = [
    "head_height",
    "neck_height",
    "shoulder_height",
    "chest_height",
    "pelvis_height",
    "hip_height",
    "knee_height",
    "shoulder_width",
    "hip_width",
    "upper_arm_length",
    "forearm_length",
    "shoulders_ahead",
    "hips_ahead",
]
SHOULDER_WIDTH, ARM = SIZES.index("shoulder_width"), slice(SIZES.index("upper_arm_length"), -2)

# Hertz, of the springs that trail the head, the hands and the ears. They are the network's whole memory.
TRAILS = [4.0, 1.5, 0.5, 0.15]
SLOW_MOTION = 0.03  # Under this a trail's value passes in proportion. Over it, the network gets its square root.
DIPS = [0.02, 0.1]  # Head heights. A small dip of the head means a large bend of the back or of the knees.
SCORED = [CHEST, PELVIS, *SHOULDERS, *ELBOWS, *HIPS, *KNEES, *ANKLES]


def sizes_of(rest: Tensor) -> Tensor:
    """Measures T-poses as common::proportions_of does."""
    y, z = rest[1], rest[2]

    def between(a: list[int], b: list[int]) -> Tensor:
        return length(rest[:, a] - rest[:, b]).mean(0)

    heights = [y[HEAD], y[NECK].maximum(y[CHEST] + 0.02), y[SHOULDERS].mean(0), y[CHEST], y[PELVIS]]
    heights += [y[HIPS].mean(0), y[KNEES].mean(0)]
    lengths = [between(SHOULDERS[:1], SHOULDERS[1:]), between(HIPS[:1], HIPS[1:])]
    lengths += [between(SHOULDERS, ELBOWS), between(ELBOWS, WRISTS)]
    return torch.stack([*heights, *lengths, z[CHEST] - z[SHOULDERS].mean(0), z[PELVIS] - z[HIPS].mean(0)])


def from_t_pose(sizes: Tensor, usual: Tensor) -> Tensor:
    """What a T-pose tells of those sizes: the height and the span. The rest are the usual ones."""
    guess = usual[:, None] * sizes[0] / usual[0]
    arm = sizes[ARM].sum(0) + (sizes[SHOULDER_WIDTH] - guess[SHOULDER_WIDTH]) / 2
    guess[ARM] *= arm / guess[ARM].sum(0)
    return guess


def trail(motion: Motion, signal: Tensor) -> Tensor:
    """For each spring, its velocity and how far the signal is from where steady motion would have taken it."""
    w = 2 * math.pi * torch.tensor(TRAILS)[:, None, None]
    lag, dt = 2 / w, 1 / RATE
    decay = (-w * dt).exp()
    rows = signal.flatten(0, 1).T.contiguous()
    out = torch.zeros(2, len(TRAILS), *rows.shape)
    lengths, order = motion.lengths.sort(descending=True)
    starts = motion.starts()[order]
    value = rows[starts].expand(len(TRAILS), -1, -1)
    velocity = torch.zeros_like(value)
    for time in range(1, int(lengths[0])):
        frames = starts[lengths > time] + time
        before, now = rows[frames - 1], rows[frames]
        speed = (now - before) / dt
        x, v = value[:, : len(frames)] - before + speed * lag, velocity[:, : len(frames)] - speed
        value = now - speed * lag + decay * (x * (1 + w * dt) + v * dt)
        velocity = speed + decay * (v * (1 - w * dt) - x * w * w * dt)
        out[:, :, frames] = torch.stack([velocity, value + velocity * lag - now])
    # To xyz, then signal, spring and kind, then frame.
    return torch.unflatten(out, 3, signal.shape[:2]).permute(3, 4, 1, 0, 2).flatten(1, 3)


def tracked(motion: Motion, noise: float) -> tuple[Tensor, Tensor]:
    """The head and wrists as devices give them: worn and held a little differently in each clip, and trembling."""
    positions, rotations = motion.positions[:, [HEAD, *WRISTS]], motion.rotations[:, [HEAD, *WRISTS]]

    def error(of_fit: float, of_tracking: float) -> Tensor:
        fit = motion.per_frame(torch.randn(3, 3, len(motion.lengths)))
        return noise * (of_fit * fit + of_tracking * torch.randn_like(fit))

    return positions + rotate(rotations, error(0.005, 0.0005)), compose(rotations, small_turn(error(0.07, 0.003)))


def contacts_of(motion: Motion) -> Tensor:
    """Whether each foot is planted, on ground of any height. A runner's ankle never quite stops."""
    still, of_body_speed, higher, falling = 0.3, 0.2, 0.08, -6.0  # m/s, a fraction, metres, m/s^2
    ankles = motion.positions[:, ANKLES]
    hips = torch.gradient(motion.positions[:, HIPS].mean(1), dim=1)[0] * RATE
    slow = length(torch.gradient(ankles, dim=2)[0]) * RATE < still + of_body_speed * length(hips * (1 - UP))
    return slow & (ankles[1] < ankles[1].amin(0) + higher) & (torch.gradient(hips[1])[0] * RATE > falling)


@dataclass(frozen=True)
class Samples:
    """One row for each frame. Vectors are in the head's heading, from the floor under it, in standing head heights."""

    inputs: Tensor
    vectors: Tensor  # frame, xyz, then the head, wrists, neck, scored joints, thighs' X axes, feet's X and Z axes
    contacts: Tensor
    sizes: Tensor


def samples_of(motion: Motion, sizes: Tensor, noise: float) -> Samples:
    positions, rotations = tracked(motion, noise)
    sizes = motion.per_frame(sizes)
    ears, crown, nape = (rotate(rotations[:, 0], axis) for axis in (RIGHT, UP, BACK))
    flat = 1 - UP
    right = unit(ears * flat + cross(UP, nape) * ears[1] ** 2)

    def seen(v: Tensor) -> Tensor:
        return torch.stack([v[0] * right[0] + v[2] * right[2], v[1], v[2] * right[0] - v[0] * right[2]])

    head, hands = positions[:, :1], positions[:, 1:] - positions[:, :1]
    history = seen(trail(motion, torch.cat([head, hands, ears[:, None]], 1)))
    history[:, : 3 * 2 * len(TRAILS)] /= sizes[0]
    history /= (history.abs() + SLOW_MOTION).sqrt()
    hand_axes = [rotate(rotations[:, 1:], axis[:, None]) for axis in (RIGHT, UP, BACK)]
    vectors = torch.cat([history, seen(torch.cat([hands / sizes[0], crown[:, None], nape[:, None], *hand_axes], 1))], 1)
    dip = 1 - head[1] / sizes[0]
    dips = dip / (dip.abs() + torch.tensor(DIPS)[:, None])
    spans = torch.cat([head[1], length(hands), length(hands[:, :1] - hands[:, 1:]), sizes[1:]]) / sizes[0]
    inputs = torch.cat([vectors.permute(2, 1, 0).flatten(1), dips.T, spans.T], 1)

    points = (torch.cat([positions, motion.positions[:, [NECK, *SCORED]]], 1) - head * flat[:, None]) / sizes[0]
    axes = [rotate(motion.rotations[:, HIPS + ANKLES], RIGHT[:, None])]
    axes += [rotate(motion.rotations[:, ANKLES], BACK[:, None])]
    truth = seen(torch.cat([points, *axes], 1)).permute(2, 0, 1)
    return Samples(inputs, truth.contiguous(), contacts_of(motion).T.float().contiguous(), sizes.T.contiguous())
