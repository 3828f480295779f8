"""Most clips were copied onto one shared skeleton, which bent them. This takes them back to a skeleton of a person.

A few clips are on both kinds. They show where each true bone points, given the rotations of the copy.
"""

from dataclasses import replace

import torch
from clips import ANKLE_HEIGHT, ANKLES, HEAD, HIPS, JOINTS, PARENTS, SPINE, WRISTS, Clip, bones_of, joined, standing
from geometry import angles_of, compose, conjugate, length, rotate, turn_between, unit
from torch import Tensor

BACK_BONES = slice(SPINE, HEAD + 1)
RIDGE = 0.003  # Radians squared. A bend that the few clips hardly show is given no effect.
LONGEST_DELAY = 3  # Frames between a clip and its copy.


def bends_of(rotations: Tensor) -> Tensor:
    """One row for each frame: 1, and then the angles of each joint of the back."""
    angles = angles_of(compose(conjugate(rotations[:, PARENTS[BACK_BONES]]), rotations[:, BACK_BONES])).flatten(0, 1)
    return torch.cat([torch.ones_like(angles[:1]), angles]).T


def in_step(copy: Clip, original: Clip) -> tuple[Tensor, Tensor]:
    """The poses of both, at the delay that best matches the heights of their wrists and ankles."""
    frames = min(copy.poses.shape[2], original.poses.shape[2]) - 2 * LONGEST_DELAY
    true = original.poses.narrow(2, LONGEST_DELAY, frames)
    delayed = [copy.poses.narrow(2, start, frames) for start in range(2 * LONGEST_DELAY + 1)]
    return min(delayed, key=lambda poses: float((poses - true)[1, WRISTS + ANKLES].var(1).sum())), true


class Repair:
    def __init__(self, pairs: list[tuple[Clip, Clip]]) -> None:
        """Each pair is a copy and its original, and counts alike however long it is."""
        self.bones = torch.stack([bones_of(original.rest) for _, original in pairs]).mean(0)[:, :, None]
        squares, products = [], []
        for copy, original in pairs:
            bent, true = in_step(copy, original)
            shifts = rotate(conjugate(bent[3:, PARENTS]), unit(bones_of(true[:3])))
            shifts -= unit(bones_of(original.rest))[:, :, None]
            bends = bends_of(bent[3:])
            squares.append(bends.T @ bends / len(bends))
            products.append(shifts @ bends / len(bends))
        square, product = torch.stack(squares).mean(0), torch.stack(products).mean(0)
        # A limb's bone is shifted by a constant. One of the back also depends on how the whole back is bent.
        self.weights = torch.zeros(3, JOINTS, len(square))
        self.weights[:, :, 0] = product[:, :, 0]
        ridge = RIDGE * torch.diag((torch.arange(len(square)) > 0).float())
        self.weights[:, BACK_BONES] = product[:, BACK_BONES] @ (square + ridge).inverse()

    def __call__(self, clip: Clip) -> Clip:
        rotations = clip.poses[3:].clone()
        shifts = self.weights @ bends_of(rotations).T
        bones = rotate(rotations[:, PARENTS], unit(unit(self.bones) + shifts)) * length(self.bones)
        # A hand turns with its forearm, since the angle between them is what shows the elbow.
        swing = turn_between(unit(bones_of(clip.poses[:3])[:, WRISTS]), unit(bones[:, WRISTS]))
        rotations[:, WRISTS] = compose(swing, rotations[:, WRISTS])
        positions = joined(bones) + clip.poses[:3, HIPS].mean(1, keepdim=True)
        positions[1] += ANKLE_HEIGHT - positions[1, ANKLES].amin(0).quantile(0.05)  # As the clip's loader does.
        return replace(clip, rest=standing(self.bones)[:, :, 0], poses=torch.cat([positions, rotations]))
