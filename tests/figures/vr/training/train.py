"""Trains the learned VR body on exported clips, and writes its header. The script `run` beside it does every step."""

import argparse
import time
from pathlib import Path

import torch
from clips import (
    Clip,
    Motion,
    load,
    mirrored,
    on_other_skeletons,
    person_of,
    skeletons_of,
    straightened,
    with_other_arms,
)
from geometry import length
from header import header_of
from network import Network, errors_of
from samples import Samples, from_t_pose, samples_of, sizes_of
from torch import Tensor

CREDIT = (
    "the CMU Graphics Lab Motion Capture Database (mocap.cs.cmu.edu), funded by NSF EIA-0196217, and converted to BVH "
    "by B. Hahne and then W. Dewaele."
)
PAIRS_IN_BATCH = 384
STEPS_IN_ROUND = 2000  # Each round varies the clips afresh.
JITTER_WEIGHT = 1.5  # Of the change in a joint's error from one frame to the next, against the error itself.
RARE_SKELETON_COPIES = 3


class Trainer:
    def __init__(self, clips: list[Clip]) -> None:
        self.skeletons, which = skeletons_of(clips)
        self.usual = sizes_of(self.skeletons).quantile(0.5, dim=1)
        # Most clips share one skeleton. The few on their subjects' own are the truest, so they count for more.
        rare = (which != which.mode().values).tolist()
        own = [clip for clip, is_rare in zip(clips, rare, strict=True) if is_rare]
        shared = [clip for clip, is_rare in zip(clips, rare, strict=True) if not is_rare]
        self.clips = straightened(shared, own) + own * RARE_SKELETON_COPIES
        self.mirrors = [mirrored(clip) for clip in self.clips]

    def varied(self) -> tuple[Samples, Tensor]:
        """Fresh samples, and the chance of each to be drawn with the one after it."""
        flips = (torch.rand(len(self.clips)) < 0.5).tolist()
        motion = Motion.of([(self.mirrors if flip else self.clips)[i] for i, flip in enumerate(flips)])
        motion = with_other_arms(motion, motion.some_clips(0.12))
        motion = on_other_skeletons(motion, self.skeletons, motion.some_clips(0.9))
        sizes = sizes_of(motion.rest)
        measured = from_t_pose(sizes, self.usual) * (1 + 0.008 * torch.randn(len(self.clips)))
        chances = motion.per_frame(motion.lengths**-0.5)  # Between counting every frame alike and every clip alike.
        chances[motion.starts() + motion.lengths - 1] = 0
        return samples_of(motion, torch.where(motion.some_clips(0.35), measured, sizes), noise=1), chances

    def report(self, network: Network, clips: list[Clip]) -> str:
        """The mean over the clips and 15 joints, of which the head and wrists are exact."""
        motion = Motion.of(clips)
        sizes = sizes_of(motion.rest)
        found = []
        for given in (sizes, from_t_pose(sizes, self.usual)):
            samples = samples_of(motion, given, noise=0)
            with torch.no_grad():
                errors = errors_of(network(samples.inputs, rounded=True), samples, torch.arange(len(samples.inputs)))
            per_frame = length(errors.joints).sum(0) / 15
            found.append(100 * float((per_frame / motion.per_frame(motion.lengths)).sum()) / len(clips))
        return f"{found[0]:.2f} cm with true sizes, {found[1]:.2f} cm from a T-pose"

    def train(self, rounds: int) -> Network:
        samples, chances = self.varied()
        network = Network(samples.inputs)
        optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, betas=(0.9, 0.99), fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, 4e-3, rounds * STEPS_IN_ROUND, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
        )
        for index in range(rounds):
            began = time.monotonic()
            if index > 0:
                samples, chances = self.varied()
            drawn = torch.multinomial(chances, STEPS_IN_ROUND * PAIRS_IN_BATCH, replacement=True)
            total = 0.0
            for firsts in drawn.view(STEPS_IN_ROUND, -1):
                rows = torch.cat([firsts, firsts + 1])
                errors = errors_of(network(samples.inputs[rows], rounded=index >= rounds // 3), samples, rows)
                before, after = errors.joints.chunk(2, dim=2)
                error = length(errors.joints).mean()
                optimiser.zero_grad()
                torch.autograd.backward(error + JITTER_WEIGHT * length(after - before).mean() + errors.others)
                optimiser.step()
                schedule.step()
                total += error.item()
            seconds = time.monotonic() - began
            print(f"Round {index + 1}: {100 * total / STEPS_IN_ROUND:.2f} cm a joint, {seconds:.0f} s", flush=True)
        return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, help="the folder that vr_export_clips wrote")
    parser.add_argument("--out", type=Path, required=True, help="the header to write")
    parser.add_argument("--rounds", type=int, default=6, help=f"of {STEPS_IN_ROUND} steps each")
    parser.add_argument("--hold-out", nargs="+", default=["15", "39", "69", "104", "143"], metavar="SUBJECT")
    parser.add_argument("--credit", default=CREDIT, help="whose data it is")
    options = parser.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    unseen = {person_of(subject) for subject in options.hold_out}
    clips = load(options.clips)
    training = [clip for clip in clips if person_of(clip.subject) not in unseen]
    held_out = [clip for clip in clips if person_of(clip.subject) in unseen]
    if not training or not held_out or options.rounds < 1:
        parser.error("it needs a round or more, clips to train on, and clips of the subjects that --hold-out names")
    trainer = Trainer(training)
    print(f"Training on {len(training)} pieces of clips, on {trainer.skeletons.shape[2]} skeletons", flush=True)
    network = trainer.train(options.rounds)
    subjects = sorted({clip.subject for clip in training})
    options.out.write_text(header_of(network, trainer.usual, subjects, options.credit))
    print(f"On {len(held_out)} pieces of the subjects held out: {trainer.report(network, held_out)}")


if __name__ == "__main__":
    main()
