"""Loads motion, and varies it: mirrored, on other skeletons, and with the arms of other clips."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from geometry import compose, conjugate, length, rotate, unit
from torch import Tensor

# The joints of examples/common/humanoid.hpp. A pair is left, then right.
PELVIS, SPINE, CHEST, NECK, HEAD = range(5)
SHOULDERS, ELBOWS, WRISTS = [5, 8], [6, 9], [7, 10]
HIPS, KNEES, ANKLES = [11, 14], [12, 15], [13, 16]
PARENTS = [0, 0, 1, 2, 3, 2, 5, 6, 2, 8, 9, 0, 11, 12, 0, 14, 15]
MIRRORED = [0, 1, 2, 3, 4, 8, 9, 10, 5, 6, 7, 14, 15, 16, 11, 12, 13]
JOINTS = len(PARENTS)
ANKLE_HEIGHT = 0.08

RATE = 30
SHORTEST_PIECE, LONGEST_PIECE = RATE, 20 * RATE

# The CMU database gives some people two subject numbers.
SAME_PERSON = {"73": "70", "139": "77", "105": "91"}


def person_of(subject: str) -> str:
    return SAME_PERSON.get(subject, subject)


@dataclass(frozen=True)
class Clip:
    name: str
    subject: str
    rest: Tensor  # xyz, joint
    poses: Tensor  # position and rotation, joint, frame


def load(folder: Path) -> list[Clip]:
    """Reads what vr_export_clips wrote. A file's name starts with its subject and an underscore."""
    clips = []
    for path in sorted(folder.glob("*.poses")):
        poses = torch.from_numpy(np.fromfile(path, np.float32)).view(-1, JOINTS, 7).permute(2, 1, 0)
        pieces = poses[:, :, 1:].tensor_split(1 + poses.shape[2] // LONGEST_PIECE, dim=2)
        name, subject = path.name.split(".")[0], path.name.split("_")[0]
        for index, piece in enumerate(pieces):
            if is_usable(piece):
                clips.append(Clip(f"{name}/{index}", subject, poses[:3, :, 0], piece))
    return clips


def is_usable(poses: Tensor) -> bool:
    """A player stays on one floor, so clips on ladders and stairs are left out."""
    lowest = poses[1].amin(0)
    return poses.shape[2] >= SHORTEST_PIECE and bool(lowest.min() > -0.1 and lowest.quantile(0.75) < 0.25)


def skeletons_of(clips: list[Clip]) -> tuple[Tensor, Tensor]:
    """The distinct T-poses, as xyz, joint, skeleton, and the index of each clip's."""
    rests = torch.stack([clip.rest for clip in clips], 2).round(decimals=3)
    distinct, which = torch.unique(rests, dim=2, return_inverse=True)
    return distinct, which


@dataclass(frozen=True)
class Motion:
    """Many clips end to end."""

    rest: Tensor  # xyz, joint, clip
    positions: Tensor  # xyz, joint, frame
    rotations: Tensor  # wxyz, joint, frame
    lengths: Tensor  # The frames in each clip.

    @staticmethod
    def of(clips: list[Clip]) -> "Motion":
        poses = torch.cat([clip.poses for clip in clips], 2)
        lengths = torch.tensor([clip.poses.shape[2] for clip in clips])
        return Motion(torch.stack([clip.rest for clip in clips], 2), poses[:3], poses[3:], lengths)

    def starts(self) -> Tensor:
        return self.lengths.cumsum(0) - self.lengths

    def per_frame(self, per_clip: Tensor) -> Tensor:
        return per_clip[..., torch.repeat_interleave(self.lengths)]

    def some_clips(self, fraction: float) -> Tensor:
        return torch.rand(len(self.lengths)) < fraction


def mirrored(clip: Clip) -> Clip:
    signs = torch.tensor([-1.0, 1, 1, 1, 1, -1, -1])
    rest, poses = clip.rest[:, MIRRORED], clip.poses[:, MIRRORED]
    return replace(clip, rest=rest * signs[:3, None], poses=poses * signs[:, None, None])


def bones_of(positions: Tensor) -> Tensor:
    return positions - positions[:, PARENTS]


def joined(bones: Tensor) -> Tensor:
    """The joints' positions, with the point between the hips at the origin."""
    positions = bones.clone()
    for joint in range(1, JOINTS):
        positions[:, joint] += positions[:, PARENTS[joint]]
    return positions - positions[:, HIPS].mean(1, keepdim=True)


def moved_bones(poses: Tensor, old: Tensor, new: Tensor) -> Tensor:
    """The bones of those poses, once their rest bones have changed from `old` to `new`."""
    ratio = length(new) / length(old)
    return bones_of(poses[:3]) * ratio + rotate(poses[3:, PARENTS], new - old * ratio)


def straightened(shared: list[Clip], own: list[Clip]) -> list[Clip]:
    """Copying motion onto one shared skeleton bent its limbs and tipped its head, always by the same amount.

    Clips that are also on their subject's own skeleton show how much, and this undoes it.
    """
    originals = {clip.name: clip for clip in own}
    pairs = [(clip, originals[clip.name]) for clip in shared if clip.name in originals]
    if not pairs:
        return shared
    shifts, turns = [], []
    for copy, original in pairs + [(mirrored(a), mirrored(b)) for a, b in pairs]:
        frames = min(copy.poses.shape[2], original.poses.shape[2])
        bent, true = copy.poses[:, :, :frames], original.poses[:, :, :frames]
        moved = moved_bones(bent, bones_of(copy.rest)[:, :, None], bones_of(original.rest)[:, :, None])
        shifts.append(rotate(conjugate(bent[3:, PARENTS]), bones_of(true[:3]) - moved).mean(2))
        turn = compose(conjugate(bent[3:, HEAD]), true[3:, HEAD])
        turns.append((turn * turn[0].sign()).mean(1))
    shift, nod = torch.stack(shifts, 2).mean(2, keepdim=True), unit(torch.stack(turns, 1).mean(1, keepdim=True))

    def repaired(clip: Clip) -> Clip:
        poses, bones = clip.poses.clone(), bones_of(clip.poses[:3])
        bones = unit(bones + rotate(poses[3:, PARENTS], shift)) * length(bones)
        poses[:3] = joined(bones) + poses[:3, HIPS].mean(1, keepdim=True)
        poses[3:, HEAD] = compose(poses[3:, HEAD], nod)
        return replace(clip, poses=poses)

    return [repaired(clip) for clip in shared]


def random_bones(skeletons: Tensor, count: int) -> Tensor:
    """Blends of the known skeletons, with each part a little longer, shorter or bent. Legs keep their length."""
    weights = torch.distributions.Dirichlet(torch.full([skeletons.shape[2]], 0.3)).sample([count])
    bones = bones_of(skeletons) @ weights.T
    stretch = 1 + 0.06 * torch.randn(JOINTS, count)
    bones = bones * (stretch + stretch[MIRRORED]) / 2 * (1 + 0.04 * torch.randn(count))
    for part in ([SPINE], [CHEST], [NECK], [HEAD], SHOULDERS, HIPS):
        bones[1:, part] += 0.008 * torch.randn(2, 1, count)
    legs = KNEES + ANKLES
    bones[:, legs] *= length(bones_of(skeletons)[:, legs, 0]).sum() / length(bones[:, legs]).sum(0)
    return bones


def on_other_skeletons(motion: Motion, skeletons: Tensor, chosen: Tensor) -> Motion:
    """Moves the chosen clips onto random skeletons. The hips keep their path, so that the feet keep theirs."""
    old = bones_of(motion.rest)
    new = torch.where(chosen, random_bones(skeletons, len(chosen)), old)
    bones = moved_bones(torch.cat([motion.positions, motion.rotations]), motion.per_frame(old), motion.per_frame(new))
    rest = joined(new)
    rest[1] += ANKLE_HEIGHT - rest[1, ANKLES].mean(0)
    return replace(motion, rest=rest, positions=joined(bones) + motion.positions[:, HIPS].mean(1, keepdim=True))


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
