"""Loads motion, and cuts it into pieces that are worked on together."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from geometry import dot, length, rotate, unit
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
        if poses.shape[2] > RATE:
            clips.append(Clip(path.name.split(".")[0], path.name.split("_")[0], poses[:3, :, 0], poses[:, :, 1:]))
    return clips


def mirrored(clip: Clip) -> Clip:
    signs = torch.tensor([-1.0, 1, 1, 1, 1, -1, -1])
    rest, poses = clip.rest[:, MIRRORED], clip.poses[:, MIRRORED]
    return replace(clip, rest=rest * signs[:3, None], poses=poses * signs[:, None, None])


def resampled(clip: Clip, frames: Tensor) -> Clip:
    """The poses at those frames, which need not be whole."""
    first = frames.long().clamp(max=clip.poses.shape[2] - 2)
    before, after = clip.poses[:, :, first], clip.poses[:, :, first + 1]
    after[3:] *= dot(before[3:], after[3:]).sign()
    poses = before.lerp(after, frames - first)
    poses[3:] = unit(poses[3:])
    return replace(clip, poses=poses)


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


def bones_of(positions: Tensor) -> Tensor:
    return positions - positions[:, PARENTS]


def joined(bones: Tensor) -> Tensor:
    """The joints' positions, with the point between the hips at the origin."""
    positions = bones.clone()
    for joint in range(1, JOINTS):
        positions[:, joint] += positions[:, PARENTS[joint]]
    return positions - positions[:, HIPS].mean(1, keepdim=True)


def standing(bones: Tensor) -> Tensor:
    """The T-pose that has those bones."""
    rest = joined(bones)
    rest[1] += ANKLE_HEIGHT - rest[1, ANKLES].mean(0)
    return rest


def moved_bones(positions: Tensor, rotations: Tensor, old: Tensor, new: Tensor) -> Tensor:
    """The bones of those poses, once their rest bones have changed from `old` to `new`."""
    ratio = length(new) / length(old)
    return bones_of(positions) * ratio + rotate(rotations[:, PARENTS], new - old * ratio)
