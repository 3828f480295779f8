"""The clips to train on, and the mixture of bodies that each round makes of them."""

from dataclasses import replace

import torch
from clips import HEAD, WRISTS, Clip, Motion, bones_of
from geometry import compose, conjugate, small_turn
from repair import Repair
from samples import Samples, from_t_pose, samples_of, sizes_of
from torch import Tensor
from variation import jumbled, like_people, on_skeletons, on_uneven_ground, pieces_of, towards_rigs, with_other_arms

# On CMU's own skeletons an upright head reads as tipped down, and both hands as turned the same way. Devices do not.
HEAD_OFFSET = small_turn(torch.tensor([-0.28, 0, 0]))[:, None]
WRIST_OFFSET = small_turn(torch.tensor([0, -0.37, 0]))[:, None, None]

FIGURE = "figure"  # The subject of the examples' scripted figure, whose clip vr_export_clips adds.
OWN_SKELETON_COPIES = 3  # The few clips on their subjects' own skeletons are the truest, so they count for more.

# Fractions of the pieces.
UNREPAIRED, ON_RIGS = 0.17, 0.15  # The rest are on skeletons like those of the subjects.
OTHER_ARMS, UNEVEN_GROUND, FROM_T_POSE = 0.1, 0.07, 0.3


def without_offsets(clip: Clip, *, head: bool) -> Clip:
    poses = clip.poses.clone()
    poses[3:, WRISTS] = compose(poses[3:, WRISTS], conjugate(WRIST_OFFSET))
    if head:
        poses[3:, HEAD] = compose(poses[3:, HEAD], conjugate(HEAD_OFFSET))
    return replace(clip, poses=poses)


def with_offsets(motion: Motion, *, head: Tensor, wrists: Tensor) -> Motion:
    """Puts them back in the chosen clips."""
    turned = motion.rotations.clone()
    turned[:, HEAD] = compose(turned[:, HEAD], HEAD_OFFSET).where(motion.per_frame(head), turned[:, HEAD])
    turned[:, WRISTS] = compose(turned[:, WRISTS], WRIST_OFFSET).where(motion.per_frame(wrists), turned[:, WRISTS])
    return replace(motion, rotations=turned)


def distinct_rests(clips: list[Clip]) -> Tensor:
    rests: Tensor = torch.stack([clip.rest for clip in clips], 2).round(decimals=3).unique(dim=2)
    return rests


class Corpus:
    """Most clips share one skeleton, and a few of those are also there on their subjects' own."""

    def __init__(self, clips: list[Clip]) -> None:
        self.shared_rest = torch.stack([clip.rest for clip in clips]).median(0).values
        figures = [clip for clip in clips if clip.subject == FIGURE]
        shared = [clip for clip in clips if self.is_shared(clip)]
        own = {clip.name: clip for clip in clips if clip.subject != FIGURE and not self.is_shared(clip)}
        pairs = [(clip, own[clip.name]) for clip in shared if clip.name in own]
        self.repair = Repair(pairs) if pairs else None
        self.people = bones_of(distinct_rests(list(own.values()) or shared))
        self.rigs = bones_of(distinct_rests(shared + figures))
        self.usual = sizes_of(distinct_rests(clips)).quantile(0.5, dim=1)
        self.unrepaired = [without_offsets(clip, head=False) for clip in shared] + figures * OWN_SKELETON_COPIES
        self.repaired = [self.as_worn(clip) for clip in shared + list(own.values()) * OWN_SKELETON_COPIES]

    def is_shared(self, clip: Clip) -> bool:
        return bool(torch.allclose(clip.rest, self.shared_rest, atol=1e-3))

    def as_worn(self, clip: Clip) -> Clip:
        """On a person's skeleton, with the head and hands as devices would give them."""
        shared = self.is_shared(clip)
        return without_offsets(self.repair(clip) if shared and self.repair else clip, head=not shared)

    def varied(self, frames: int) -> tuple[Samples, Tensor]:
        """Fresh samples, and the rows that have a next frame."""
        unrepaired = pieces_of(self.unrepaired, round(frames * UNREPAIRED))
        motion = Motion.of(unrepaired + pieces_of(self.repaired, round(frames * (1 - UNREPAIRED))))
        count = len(motion.lengths)
        repaired = torch.arange(count) >= len(unrepaired)
        on_rigs = ~repaired | motion.some_clips(ON_RIGS / (1 - UNREPAIRED))
        bones = like_people(self.people, count).where(repaired, bones_of(motion.rest))
        bones = towards_rigs(bones, self.rigs, torch.rand(count) ** torch.where(repaired, 0.5, 3.0) * on_rigs)

        motion = with_other_arms(motion, motion.some_clips(OTHER_ARMS))
        motion = on_uneven_ground(on_skeletons(motion, jumbled(bones)), motion.some_clips(UNEVEN_GROUND))
        calibrated = motion.some_clips(FROM_T_POSE)
        recorded = ~on_rigs & ~(calibrated & motion.some_clips(0.5))
        motion = with_offsets(motion, head=recorded, wrists=recorded | motion.some_clips(0.3))
        sizes = sizes_of(motion.rest)
        measured = from_t_pose(sizes, self.usual) * (1 + 0.008 * torch.randn(count))
        has_next = torch.ones(int(motion.lengths.sum()), dtype=torch.bool)
        has_next[motion.lengths.cumsum(0) - 1] = False
        return samples_of(motion, measured.where(calibrated, sizes), noise=1), has_next.nonzero()[:, 0]

    def as_recorded(self, clips: list[Clip]) -> Motion:
        """Each clip as its subject's own skeleton would have it."""
        motion = Motion.of([self.as_worn(clip) for clip in clips])
        return with_offsets(motion, head=motion.some_clips(1), wrists=motion.some_clips(1))
