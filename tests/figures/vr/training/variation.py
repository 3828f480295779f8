"""Makes more people and more motion out of the clips: other speeds, skeletons, arms and ground."""

import math
from dataclasses import replace

import torch
from clips import (
    ANKLES,
    CHEST,
    ELBOWS,
    HEAD,
    HIPS,
    JOINTS,
    KNEES,
    MIRRORED,
    NECK,
    PARENTS,
    RATE,
    SHOULDERS,
    SPINE,
    WRISTS,
    Clip,
    Motion,
    bones_of,
    joined,
    mirrored,
    moved_bones,
    resampled,
    standing,
)
from geometry import compose, conjugate, length, rotate
from torch import Tensor

SHORTEST_PIECE, LONGEST_PIECE = 3 * RATE, 20 * RATE
SPEED_SPREAD = 0.1
SKELETON_SPREAD = 1.4  # Against that of the few known skeletons, since other people will differ more.


def pieces_of(clips: list[Clip], frames: int) -> list[Clip]:
    """About that many frames of random pieces, at random speeds. Half are mirrored."""
    lengths = torch.tensor([float(clip.poses.shape[2]) for clip in clips])
    usual = lengths.clamp(max=(SHORTEST_PIECE + LONGEST_PIECE) / 2)
    chances = lengths.sqrt() / usual  # Between counting every frame alike and every clip alike.
    count = round(frames * float(chances.sum() / (chances * usual).sum()))
    pieces = []
    for index in torch.multinomial(chances, count, replacement=True).tolist():
        speed, last = math.exp(SPEED_SPREAD * float(torch.randn(1))), float(lengths[index]) - 1
        span = min(last, float(torch.empty(1).uniform_(SHORTEST_PIECE, LONGEST_PIECE)))
        piece = resampled(clips[index], torch.arange(0, span, speed) + (last - span) * torch.rand(1))
        pieces.append(mirrored(piece) if torch.rand(1) < 0.5 else piece)
    return pieces


def like_people(known: Tensor, count: int) -> Tensor:
    """Bones that vary as the known ones do."""
    mean = known.mean(2, keepdim=True)
    return mean + (known - mean) @ torch.randn(known.shape[2], count) * SKELETON_SPREAD / math.sqrt(known.shape[2])


def towards_rigs(bones: Tensor, rigs: Tensor, fractions: Tensor) -> Tensor:
    return bones.lerp(rigs[:, :, torch.randint(rigs.shape[2], [len(fractions)])], fractions)


def jumbled(bones: Tensor) -> Tensor:
    """Makes each part a little longer, shorter or bent. Legs keep their length, as they do in every loaded clip."""
    count, legs = bones.shape[2], KNEES + ANKLES
    stretch = 1 + 0.05 * torch.randn(JOINTS, count)
    new = bones * (stretch + stretch[MIRRORED]) / 2 * (1 + 0.03 * torch.randn(count))
    for part, spread in (([SPINE], 0.005), ([CHEST], 0.005), ([NECK], 0.005), ([HEAD], 0.005), (HIPS, 0.006)):
        new[1:, part] += spread * torch.randn(2, 1, count)
    new[1:, SHOULDERS] += 0.012 * torch.randn(2, 1, count)
    new[:, legs] *= length(bones[:, legs]).sum(0) / length(new[:, legs]).sum(0)
    return new


def on_skeletons(motion: Motion, bones: Tensor) -> Motion:
    """The hips keep their path, so that the feet keep theirs."""
    old = motion.per_frame(bones_of(motion.rest))
    moved = joined(moved_bones(motion.positions, motion.rotations, old, motion.per_frame(bones)))
    return replace(motion, rest=standing(bones), positions=moved + motion.positions[:, HIPS].mean(1, keepdim=True))


def on_uneven_ground(motion: Motion, chosen: Tensor) -> Motion:
    """Raises the chosen clips by a height that varies along their paths: a head that stays high is not in a jump."""
    count = len(chosen)
    waves = motion.per_frame(torch.randn(3, count)) * motion.positions[:, HIPS[0]]
    phases = waves[0] + waves[2] + motion.per_frame(2 * math.pi * torch.rand(count))
    positions = motion.positions.clone()
    positions[1] += motion.per_frame(0.25 * torch.rand(count) * chosen) * (1 + phases.sin())
    return replace(motion, positions=positions)


def with_other_arms(motion: Motion, chosen: Tensor) -> Motion:
    """Players aim and carry as they walk. The chosen clips take another clip's arms, and half of those hold still."""
    frames = motion.per_frame(chosen).nonzero()[:, 0]
    other = torch.randint(len(chosen), [len(chosen)])
    last = motion.per_frame(motion.lengths[other] - 1)
    time = torch.arange(len(last)) - motion.per_frame(motion.starts())
    time = torch.where(motion.per_frame(motion.some_clips(0.5)), last // 2, time.minimum(last))
    source = (motion.per_frame(motion.starts()[other]) + time)[frames]
    positions, rotations = motion.positions.clone(), motion.rotations.clone()
    turn = compose(rotations[:, CHEST, frames], conjugate(rotations[:, CHEST, source]))
    for joint in ELBOWS + WRISTS:
        bone = motion.positions[:, joint] - motion.positions[:, PARENTS[joint]]
        moved = rotate(turn, bone[:, source]) * length(bone[:, frames]) / length(bone[:, source])
        positions[:, joint, frames] = positions[:, PARENTS[joint], frames] + moved
        rotations[:, joint, frames] = compose(turn, motion.rotations[:, joint, source])
    return replace(motion, positions=positions, rotations=rotations)
