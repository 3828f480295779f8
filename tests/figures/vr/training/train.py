"""Trains the learned VR body on exported clips, and writes its header. The script `run` beside it does every step."""

import argparse
import time
from pathlib import Path

import torch
from clips import Motion, load, person_of
from corpus import Corpus
from geometry import length
from header import header_of
from network import HIDDEN, Network, errors_of
from optimiser import Soap
from samples import from_t_pose, samples_of, sizes_of
from torch import Tensor

CREDIT = (
    "the CMU Graphics Lab Motion Capture Database (mocap.cs.cmu.edu), funded by NSF EIA-0196217, and converted to BVH "
    "by B. Hahne and then W. Dewaele."
)
HELD_OUT = ["01", "15", "143"]
FRAMES_IN_ROUND, STEPS_IN_ROUND = 150_000, 600  # Each round adds one variation of the clips.
FRAMES_IN_BATCH, PAIRS_IN_BATCH = 640, 128  # A pair is one of those frames and the frame after it.
JITTER_WEIGHT = 1.2  # Of the change in a joint's error from one frame to the next, against the error itself.
SLIDE_WEIGHT = 0.5  # Of that change in a planted ankle.
DROPOUT = 0.35  # The spread of random gains in the first layer, without which it learns the subjects' own habits.
LEARNING_RATE, WARM_UP, WEIGHT_DECAY = 4e-3, 0.03, 0.1  # The rate rises for that fraction of the steps, then falls.


def error_on(motion: Motion, sizes: Tensor, network: Network) -> float:
    """The mean in centimetres over the clips and 15 joints, of which the head and wrists are exact."""
    samples = samples_of(motion, sizes, noise=0)
    with torch.no_grad():
        errors = errors_of(network(samples.inputs, rounded=True), samples, torch.arange(len(samples.inputs)))
    per_frame = length(errors.joints).sum(0) / 15
    return 100 * float((per_frame / motion.per_frame(motion.lengths)).sum()) / len(motion.lengths)


def train(corpus: Corpus, rounds: int) -> Network:
    """Steps take the variations in turn. Given one for long, the network would learn its bodies by heart."""
    variations = [corpus.varied(FRAMES_IN_ROUND) for _ in range(rounds)]
    network = Network(variations[0][0].inputs)
    matrices = [Soap(layer.weight, WEIGHT_DECAY) for layer in network.layers]
    biases = torch.optim.Adam([layer.bias for layer in network.layers], betas=(0.9, 0.99), fused=True)
    for index in range(rounds):
        began = time.monotonic()
        total = 0.0
        for step in range(STEPS_IN_ROUND):
            samples, firsts = variations[step % rounds]
            drawn = firsts[torch.randint(len(firsts), [FRAMES_IN_BATCH])]
            rows = torch.cat([drawn, drawn[:PAIRS_IN_BATCH] + 1])
            gains = 1 + DROPOUT * torch.randn(FRAMES_IN_BATCH, HIDDEN[0])
            gains = torch.cat([gains, gains[:PAIRS_IN_BATCH]])
            outputs = network(samples.inputs[rows], rounded=3 * index >= 2 * (rounds - 1), gains=gains)
            errors = errors_of(outputs, samples, rows)
            error = length(errors.joints).mean()
            changes = length(errors.joints[:, :, FRAMES_IN_BATCH:] - errors.joints[:, :, :PAIRS_IN_BATCH])
            slide = (changes[-2:] * samples.contacts[drawn[:PAIRS_IN_BATCH]].T).mean()  # The ankles come last.
            biases.zero_grad()
            torch.autograd.backward(error + JITTER_WEIGHT * changes.mean() + SLIDE_WEIGHT * slide + errors.others)
            done = (index + (step + 0.5) / STEPS_IN_ROUND) / rounds
            rate = LEARNING_RATE * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            biases.param_groups[0]["lr"] = rate
            biases.step()
            for matrix in matrices:
                matrix.step(rate)
            total += error.item()
        seconds = time.monotonic() - began
        print(f"Round {index + 1}: {100 * total / STEPS_IN_ROUND:.2f} cm a joint, {seconds:.0f} s", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, help="the folder that vr_export_clips wrote")
    parser.add_argument("--out", type=Path, required=True, help="the header to write")
    parser.add_argument("--rounds", type=int, default=16, help=f"of {STEPS_IN_ROUND} steps each")
    parser.add_argument("--hold-out", nargs="+", default=HELD_OUT, metavar="SUBJECT")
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
    corpus = Corpus(training)
    print(f"Training on {len(training)} clips, and {corpus.people.shape[2]} skeletons of people", flush=True)
    network = train(corpus, options.rounds)
    subjects = sorted({clip.subject for clip in training})
    options.out.write_text(header_of(network, corpus.usual, subjects, options.credit))
    motion = corpus.as_recorded(held_out)
    sizes = sizes_of(motion.rest)
    true, calibrated = (error_on(motion, given, network) for given in (sizes, from_t_pose(sizes, corpus.usual)))
    print(f"On {len(held_out)} clips held out: {true:.2f} cm with true sizes, {calibrated:.2f} cm from a T-pose")


if __name__ == "__main__":
    main()
