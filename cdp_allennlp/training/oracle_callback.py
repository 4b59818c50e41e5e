"""Teacher and student passes for the shift-reduce parser (Hung et al. 2020, Algorithm 1)."""

import math
import random
from typing import Any

from allennlp.training import GradientDescentTrainer, TrainerCallback
from overrides import overrides

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.oracles import Exploration
from cdp_allennlp.modules.labelled_shift_reduce import LabelledShiftReduce
from cdp_allennlp.modules.shift_reduce import ShiftReduceBuilder

# For each pass over a group of batches, whether it is a student's.
MODES = {"normal": (False,), "dynamic": (True,), "twice_through": (False, True)}


@TrainerCallback.register("cdp_oracle")
class OracleCallback(TrainerCallback):
    """Decides before each update whether the parser is led by the oracle or explores.

    A teacher follows the gold actions. A student follows the model with probability `alpha`,
    and learns the oracle's answer wherever that leads. `normal` has teachers only, `dynamic`
    students only, and `twice_through` a teacher and then a student on the same documents, which
    needs the `cdp_repeating` data loader. Before `first_student_epoch`, every pass is a teacher's.
    """

    def __init__(
        self,
        serialization_dir: str,
        mode: str = "twice_through",
        alpha: float = 0.7,
        first_student_epoch: int = 0,
    ) -> None:
        super().__init__(serialization_dir)
        if mode not in MODES:
            raise InputError(f"the oracle callback's mode is {' or '.join(MODES)}, not {mode!r}")
        if not 0 <= alpha <= 1:
            raise InputError(f"alpha is a probability, not {alpha}")
        self._mode = mode
        self._alpha = alpha
        self._first_student_epoch = first_student_epoch
        self._seed = random.getrandbits(32)
        self._updates = 0

    @overrides(check_signature=False)
    def on_start(
        self, trainer: GradientDescentTrainer, is_primary: bool = True, **kwargs: Any
    ) -> None:
        super().on_start(trainer, is_primary, **kwargs)
        builder = getattr(trainer.model, "builder", None)
        if not isinstance(builder, ShiftReduceBuilder | LabelledShiftReduce):
            raise InputError("the cdp_oracle callback needs a model with a shift-reduce builder")
        self._builder = builder
        loader, accumulation = trainer.data_loader, trainer._num_gradient_accumulation_steps
        passes = len(MODES[self._mode])
        shape = getattr(loader, "passes", 1), getattr(loader, "group_size", 1)
        if shape[0] != passes or (passes > 1 and shape[1] != accumulation):
            raise InputError(
                f"mode {self._mode} needs the data loader "
                f'{{"type": "cdp_repeating", "passes": {passes}, "group_size": {accumulation}}}'
            )
        self._updates_an_epoch = math.ceil(len(loader) / accumulation)
        self._prepare_update()

    @overrides(check_signature=False)
    def on_batch(self, *args: Any, is_training: bool, **kwargs: Any) -> None:
        if is_training:
            self._updates += 1
            self._prepare_update()

    def _prepare_update(self) -> None:
        """Depends on the seed and the update's number alone, so a recovered run does the same."""
        passes = MODES[self._mode]
        epoch = self._updates // self._updates_an_epoch
        explores = passes[self._updates % len(passes)] and epoch >= self._first_student_epoch
        chance = random.Random(f"{self._seed} {self._updates}")
        self._builder.exploration = Exploration(self._alpha, chance) if explores else None

    @overrides(check_signature=False)
    def state_dict(self) -> dict[str, Any]:
        return {"seed": self._seed, "updates": self._updates}

    @overrides(check_signature=False)
    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._seed, self._updates = state_dict["seed"], state_dict["updates"]
