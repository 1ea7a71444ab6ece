"""Fitting the verifier's network, with PyTorch."""

from collections import deque
from collections.abc import Iterable, Iterator

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from assistreader.lab.verifier.examples import COLUMNS, STEPS, Examples
from assistreader.lab.verifier.prints import UNKNOWN
from assistreader.lab.verifier.wordings import Rng
from assistreader.learned.arrays import Arrays
from assistreader.learned.network import Layer
from assistreader.reader.verify.strip import CHOICES, LAYERS, PLANES, ROWS, Sight, planes_of
from assistreader.reading import Image

BATCH = 32
RATE = 3e-3
STEPS_A_LOT = 140  # so each strip is seen four or five times: at ten, they are learnt by heart
LATEST_LOTS = 60
SIGHT_WEIGHT = 2.5
GUIDED = 0.08  # the share of the steps in which each symbol's place is given, as CTC alone starts slowly


class _Block(nn.Module):
    def __init__(self, depth: int, layer: Layer) -> None:
        super().__init__()
        self.adds = layer.adds
        self.filters = nn.Conv2d(
            depth, layer.planes, layer.kernel, layer.stride, layer.padding, (1, layer.reach), bias=False
        )
        self.norm = nn.BatchNorm2d(layer.planes)

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        found = self.norm(self.filters(planes)).relu_()
        return planes + found if self.adds else found


class Trainee(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        torch.manual_seed(0)
        depths = PLANES, *(layer.planes for layer in LAYERS)
        self.blocks = nn.Sequential(*map(_Block, depths, LAYERS))
        self.scores = nn.Linear(depths[-1], CHOICES + len(Sight))

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        """From strips by rows by columns by planes, to strips by steps by scores."""
        with torch.autocast("cpu", torch.bfloat16):
            found = self.blocks(planes.permute(0, 3, 1, 2))
        return self.scores(found[:, :, 0].transpose(1, 2).float())

    def arrays(self) -> Arrays:
        """As `Network` takes them, with each norm folded into its filters."""
        self.eval()
        fused = [nn.utils.fuse_conv_bn_eval(block.filters, block.norm) for block in self.blocks]
        pairs = [(each.weight.permute(2, 3, 1, 0).flatten(0, 2), each.bias) for each in fused]
        return {
            f"{name}_{place}": values.detach().contiguous().numpy().astype(np.float16)
            for place, pair in enumerate([*pairs, (self.scores.weight.T, self.scores.bias)])
            for name, values in zip(("weights", "biases"), pair, strict=True)
        }


def fit(trainee: Trainee, lots: Iterable[Examples], count: int) -> None:
    """`count` is the number of lots, which are too many to keep."""
    rng, total = np.random.default_rng(0), count * STEPS_A_LOT
    trainee.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(trainee.parameters(), RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, total, pct_start=0.04, anneal_strategy="linear"
    )
    for step, batch in enumerate(_batches(lots, rng)):
        optimiser.zero_grad()
        loss(trainee(_varied(batch, rng)), batch, guidance=max(1 - step / (GUIDED * total), 0)).backward()
        nn.utils.clip_grad_norm_(trainee.parameters(), 2)
        optimiser.step()
        schedule.step()


def _batches(lots: Iterable[Examples], rng: Rng) -> Iterator[Examples]:
    latest = deque[Examples](maxlen=LATEST_LOTS)
    for fresh in lots:
        latest.append(fresh)
        for _ in range(STEPS_A_LOT):
            lot = latest[rng.integers(len(latest))]
            rows = rng.integers(len(lot.strips), size=BATCH)
            yield Examples._make(part[rows] for part in lot)


def _moved(strip: Image, rng: Rng) -> Image:
    """By less than a step along the line, so that its sights stay in place."""
    linear = np.array([[1, rng.normal(0, 0.1)], [rng.normal(0, 0.012), rng.uniform(0.9, 1.1)]])
    middle = np.array([COLUMNS, ROWS]) / 2
    placing = np.column_stack([linear, middle - linear @ middle + rng.uniform(-1.5, 1.5, 2)])
    return cv2.warpAffine(strip, placing, (COLUMNS, ROWS), borderMode=cv2.BORDER_REPLICATE)


def _varied(batch: Examples, rng: Rng) -> torch.Tensor:
    """A little moved and in other colours, so that no strip is learnt by heart."""
    planes = torch.from_numpy(planes_of(np.stack([_moved(strip, rng) for strip in batch.strips])))
    mixing = np.eye(PLANES, dtype=np.float32)[None].repeat(len(planes), 0)
    mixing[:, :3, :3] += rng.normal(0, 0.1, (len(planes), 3, 3))
    return (planes.flatten(1, 2) @ torch.from_numpy(mixing)).view_as(planes)


def loss(scores: torch.Tensor, batch: Examples, guidance: float = 0) -> torch.Tensor:
    symbols, sights = (torch.from_numpy(part).long() for part in (batch.symbols, batch.sights))
    chances = scores[..., :CHOICES].log_softmax(-1)
    lengths = torch.full((len(symbols),), STEPS)
    total = functional.ctc_loss(
        chances.transpose(0, 1), symbols, lengths, (symbols > 0).sum(1), reduction="sum", zero_infinity=True
    )
    total += SIGHT_WEIGHT * functional.cross_entropy(
        scores[..., CHOICES:].transpose(1, 2), sights, ignore_index=UNKNOWN, reduction="sum"
    )
    if guidance:
        placed = torch.zeros_like(sights).scatter_reduce(
            1, torch.from_numpy(batch.places).long(), symbols, "amax"
        )
        total += guidance * functional.nll_loss(chances.transpose(1, 2), placed, reduction="sum")
    return total / len(symbols)
