"""Fit a network, resuming from a checkpoint.

With one worker or a GPU, it runs in this process. Otherwise each core runs a forked process on
shared weights, without locks (Hogwild, Niu et al. 2011). That is faster than threads on batches
this small, and a core that is busy elsewhere holds no other up.
"""

import logging
import random
import time
from collections.abc import Callable, Sequence
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

from draftmark_training.encoders.precision import mixed_precision
from draftmark_training.encoders.transformer import take_shapes

Example = TypeVar("Example")

_BATCH_PIECES = 1024
_WARM_UP_STEPS = 60
_HEAD_BOOST = 8
_CHECKPOINT_SECONDS = 240
_CALIBRATION_BATCHES = 12

log = logging.getLogger(__name__)


def in_batches(
    examples: Sequence[Example], length: Callable[[Example], int], rng: random.Random
) -> list[list[Example]]:
    """Batches of like length, in random order."""
    batches: list[list[Example]] = []
    for example in sorted(examples, key=lambda example: (length(example), rng.random())):
        if not batches or (len(batches[-1]) + 1) * length(example) > _BATCH_PIECES:
            batches.append([])
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches


def padded(rows: Sequence[Sequence[int]], filler: int = -1) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows])


def fit(
    network: nn.Module,
    loss: Callable[[Example], Tensor],
    batches: Sequence[Example],
    *,
    rate: Callable[[float], float],
    checkpoint: Path,
    workers: int,
    device: str = "cpu",
) -> None:
    """One step on each batch. `rate` gives the learning rate from the share of the run done.

    The network is back on the CPU afterwards.
    """
    taken: Synchronized[int] = torch.multiprocessing.Value("i", 0)
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location="cpu")
        take_shapes(network, saved["weights"])
        network.load_state_dict(saved["weights"])
        taken.value = saved["steps"]

    def save() -> None:
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        partial = checkpoint.with_suffix(".partial")
        torch.save({"weights": network.state_dict(), "steps": taken.value}, partial)
        partial.replace(checkpoint)

    def work(worker: int) -> None:
        optimiser = _optimiser(network)
        saved_at, losses = time.monotonic(), []
        for worker_steps in range(1, len(batches) + 1):
            with taken.get_lock():
                step = taken.value
                if step >= len(batches):
                    return
                taken.value += 1
            current = rate(step / len(batches)) * min(1, worker_steps / _WARM_UP_STEPS)
            for group in optimiser.param_groups:
                group["lr"] = current * group["boost"]
            with torch.device(device), mixed_precision(device):
                value = loss(batches[step])
            torch.autograd.backward(value)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            losses.append(value.item())
            if worker == 0 and time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                log.info("step %d of %d: loss %.4f", step, len(batches), sum(losses) / len(losses))
                save()
                saved_at, losses = time.monotonic(), []

    if workers == 1 or device != "cpu":
        network.to(device)
        work(0)
        network.cpu()
    else:
        network.share_memory()
        _hogwild(work, workers)
    save()
    network.eval()


def _hogwild(work: Callable[[int], None], workers: int) -> None:
    def on_one_core(worker: int) -> None:
        torch.set_num_threads(1)
        work(worker)

    fork = torch.multiprocessing.get_context("fork")
    processes = [fork.Process(target=on_one_core, args=(n,), daemon=True) for n in range(workers)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    if any(process.exitcode for process in processes):
        raise RuntimeError("A training process failed. Run again to resume from the checkpoint.")


def input_ranges(
    network: nn.Module, loss: Callable[[list[Example]], Tensor], batches: Sequence[list[Example]]
) -> dict[nn.Module, Tensor]:
    """For each linear layer, the lowest and the highest input that each channel gets."""
    ranges: dict[nn.Module, Tensor] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        rows = inputs[0].flatten(0, -2).float()
        seen = torch.cat([rows, ranges.get(layer, torch.zeros(1, rows.shape[1]))])
        ranges[layer] = torch.stack(seen.aminmax(dim=0))

    hooks = [
        m.register_forward_pre_hook(note) for m in network.modules() if isinstance(m, nn.Linear)
    ]
    with torch.no_grad(), mixed_precision():
        for batch in batches[-_CALIBRATION_BATCHES:]:
            loss(batch)
    for hook in hooks:
        hook.remove()
    return ranges


def _optimiser(network: nn.Module) -> torch.optim.Optimizer:
    """Layers that start from nothing, named `new_…`, learn faster than pretrained ones."""
    trained = [(name, value) for name, value in network.named_parameters() if value.requires_grad]
    groups = [
        {
            "params": [value for name, value in trained if name.startswith("new_") == new],
            "boost": by,
        }
        for new, by in ((False, 1), (True, _HEAD_BOOST))
    ]
    return torch.optim.AdamW(groups, betas=(0.85, 0.99), weight_decay=0.01, fused=True)
