"""A moving average of the weights that survives `--recover`."""

from typing import Any

from allennlp.training.moving_average import ExponentialMovingAverage, MovingAverage
from overrides import overrides


@MovingAverage.register("cdp_exponential")
class RecoverableMovingAverage(ExponentialMovingAverage):
    """AllenNLP's own takes its parameters from the checkpoint, and so after a recovery averages
    dead copies, and silently leaves the model's weights unaveraged."""

    @overrides(check_signature=False)
    def state_dict(self) -> dict[str, Any]:
        return {"shadows": self._shadows}

    @overrides(check_signature=False)
    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        for name, shadow in state_dict["shadows"].items():
            self._shadows[name].copy_(shadow)
