"""The network, and the body that its outputs describe. include/whipcord/vr/detail/learned/ does the same."""

from dataclasses import dataclass
from itertools import pairwise

import torch
from clips import ANKLE_HEIGHT
from geometry import across, cross, dot, length, unit
from samples import SCORED, SIZES, Samples
from torch import Tensor, nn

HIDDEN = [256, 144, 96]  # Multiples of 16, as the count of inputs is, which suits SIMD.
LEVELS = 45  # A weight is a whole number from -45 to 45, times its row's scale, so it fits one printable character.
INPUT_LIMIT = 6.0  # Standard deviations.
LEAST_SPREAD, LEAST_SPREAD_OF_SIZES = 0.05, 0.007  # Scaling up an input that hardly varies would scale up its noise.

# The 13 vectors that come out, for a player who stands still. The network learns the difference.
STANDING = torch.tensor(
    [[0, 1, 0]] * 3  # The Y axes of the neck, chest and pelvis.
    + [[1, 0, 0]] * 2  # The X axes of the chest and pelvis.
    + [[-0.5, -0.5, 0.7], [0.5, -0.5, 0.7]]  # Where the elbows point.
    + [[-0.07, 0.05, 0], [0.07, 0.05, 0]]  # The ankles.
    + [[1, 0, 0]] * 2  # The axes that the knees hinge about.
    + [[1, 0, 0]] * 2  # The feet's X axes in x and z, and the sine of their pitch in y.
)
OUTPUTS = STANDING.numel() + 2  # Then how sure it is that each foot is planted, as a logit.
OUTPUT_SCALE = torch.cat([torch.tensor([0.5] * 7 + [0.15] * 2 + [0.5] * 4).repeat_interleave(3), torch.full([2], 4.0)])
OUTPUT_OFFSET = torch.cat([STANDING.flatten(), torch.zeros(2)])


def quantised(weight: Tensor) -> tuple[Tensor, Tensor]:
    """The whole numbers, and each row's scale. A rare large weight is cut, so that the others keep their precision."""
    largest = weight.abs().amax(1, keepdim=True).minimum(4 * weight.square().mean(1, keepdim=True).sqrt())
    return (weight * LEVELS / largest).round().clamp(-LEVELS, LEVELS), largest / LEVELS


class Network(nn.Module):
    def __init__(self, inputs: Tensor) -> None:
        super().__init__()
        least = torch.full(inputs.shape[1:], LEAST_SPREAD)
        least[1 - len(SIZES) :] = LEAST_SPREAD_OF_SIZES
        self.mean, self.spread = inputs.mean(0), inputs.std(0).maximum(least)
        self.layers = [nn.Linear(a, b) for a, b in pairwise([inputs.shape[1], *HIDDEN, OUTPUTS])]

    def forward(self, inputs: Tensor, *, rounded: bool, gains: Tensor | None = None) -> Tensor:
        """With `rounded` it uses the weights as they will ship, and gradients pass straight through the rounding.

        `gains` multiply the first layer's activations.
        """
        x = ((inputs - self.mean) / self.spread).clamp(-INPUT_LIMIT, INPUT_LIMIT)
        for index, layer in enumerate(self.layers):
            weight: Tensor = layer.weight
            if rounded:
                whole, scale = quantised(weight.detach())
                weight = weight + (whole * scale - weight.detach())
            x = nn.functional.hardswish(x) if index else x
            x = nn.functional.linear(x * gains if index == 1 and gains is not None else x, weight, layer.bias)
        return x * OUTPUT_SCALE + OUTPUT_OFFSET


def bent(root: Tensor, end: Tensor, upper: Tensor, lower: Tensor, pole: Tensor) -> Tensor:
    """The middle joint of two bones. A straight limb keeps a little bend, so that its pole still has a gradient."""
    span = length(end - root)
    along = (end - root) / span
    down = ((span**2 + upper**2 - lower**2) / (2 * span)).minimum(upper).maximum(-upper)
    return root + along * down + unit(across(pole, along)) * (upper**2 - down**2 + 1e-4).sqrt()


@dataclass(frozen=True)
class Errors:
    joints: Tensor  # xyz, scored joint, frame; in metres
    others: Tensor  # The loss on all that is not a scored joint.


def errors_of(outputs: Tensor, truth: Samples, rows: Tensor) -> Errors:
    """Hangs a body with rigid bones from the head, as the library does, and compares it with the true one."""
    vectors = torch.unflatten(outputs[:, :-2], 1, (-1, 3)).permute(2, 1, 0).contiguous()
    ups, rights, elbows, ankles, hinges, feet = vectors.split_with_sizes([3, 2, 2, 2, 2, 2], 1)
    known = truth.vectors[rows].permute(1, 2, 0).contiguous()
    head, wrists, true_neck, joints, thighs, feet_x, feet_z = known.split_with_sizes([1, 2, 1, len(SCORED), 2, 2, 2], 1)
    sizes = truth.sizes[rows].T.contiguous()
    _, neck_y, shoulder_y, chest_y, pelvis_y, hip_y, knee_y, *rest = sizes / sizes[0]
    shoulder_width, hip_width, upper_arm, forearm, shoulders_ahead, hips_ahead = rest

    ups = unit(ups)
    hung = head - (ups * torch.stack([1 - neck_y, neck_y - chest_y, chest_y - pelvis_y])).cumsum(1)
    rights = unit(across(rights, ups[:, 1:]))
    middles = hung[:, 1:] + ups[:, 1:] * torch.stack([shoulder_y - chest_y, hip_y - pelvis_y])
    middles = middles + cross(ups[:, 1:], rights) * torch.stack([shoulders_ahead, hips_ahead])
    halves = (rights * torch.stack([shoulder_width, hip_width]))[:, :, None] * torch.tensor([[-0.5], [0.5]])
    shoulders, hips = (middles[:, :, None] + halves).unbind(1)
    knees = bent(hips, ankles, hip_y - knee_y, knee_y - ANKLE_HEIGHT / sizes[0], cross(hinges, ankles - hips))
    found = [hung[:, 1:], shoulders, bent(shoulders, wrists, upper_arm, forearm, elbows), hips, knees, ankles]

    # A pole should be well clear of its limb's axis, or a small change of it would spin the limb.
    arm = unit(wrists - shoulders.detach())
    poles = (dot(elbows, arm) ** 2 + (length(elbows) - 1) ** 2).mean()
    true_feet = torch.stack([feet_x[0], feet_z[1], feet_x[2]])
    contact = nn.functional.binary_cross_entropy_with_logits(outputs[:, -2:], truth.contacts[rows])
    others = 0.03 * length(hung[:, :1] - true_neck).mean() + 0.005 * poles + 0.08 * contact
    others = others + 0.007 * (length(hinges - thighs) + length(feet - true_feet)).mean()
    return Errors((torch.cat(found, 1) - joints) * sizes[0], others)
