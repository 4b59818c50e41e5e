"""Three trained models, chained into one parser."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from allennlp.common import Params
from allennlp.data import Vocabulary
from allennlp.models import Model
from overrides import overrides

from cdp_allennlp.core.errors import ModelError
from cdp_allennlp.core.pipeline import Reading
from cdp_allennlp.core.tree import Document
from cdp_allennlp.models.archives import load_archive
from cdp_allennlp.models.base import EncoderModel, ParsingModel
from cdp_allennlp.models.reading import Edus, TorchReading, TorchTreeScores
from cdp_allennlp.models.scorecard import Scorecard
from cdp_allennlp.models.stages import RelationModel, SegmenterModel, StructureModel
from cdp_allennlp.modules.text_encoder import EncodedTexts

STAGES_FOLDER = "stages"

Stage = TypeVar("Stage", bound=EncoderModel)


@Model.register("cdp_pipeline", constructor="from_archives")
class Pipeline(ParsingModel):
    """Has nothing to learn: `allennlp train` with the `no_op` trainer only packs it."""

    def __init__(
        self,
        segmenter: SegmenterModel,
        structure: StructureModel,
        relation: RelationModel,
        beam: int = 1,
        metric: dict[str, str] | None = None,
        more_metrics: dict[str, dict[str, str]] | None = None,
    ) -> None:
        super().__init__(relation.vocab)
        if structure.direction != relation.direction:
            raise ModelError(
                f"the structure model is {structure.direction}-binarised and the relation model "
                f"{relation.direction}-binarised; train both with the same binarisation"
            )
        self.segmenter, self.structure, self.relation = segmenter, structure, relation
        self.labels, self.direction, self.beam = relation.labels, relation.direction, beam
        self.scorecard = Scorecard(self.labels.scheme, metric, more_metrics)

    @classmethod
    def from_archives(
        cls,
        segmenter: str,
        structure: str,
        relation: str,
        serialization_dir: str,
        beam: int = 1,
        metric: dict[str, str] | None = None,
        more_metrics: dict[str, dict[str, str]] | None = None,
    ) -> Self:
        """The three archives are read once. The pipeline's own archive then needs none of them."""
        home = Path(serialization_dir)
        return cls(
            _stage(SegmenterModel, segmenter, home, "segmenter"),
            _stage(StructureModel, structure, home, "structure"),
            _stage(RelationModel, relation, home, "relation"),
            beam,
            metric,
            more_metrics,
        )

    @overrides
    def read(self, texts: Sequence[str]) -> Reading:
        structure, relation = self.structure, self.relation
        for_structure = EncodedTexts(structure.encoder, texts)
        for_relation = EncodedTexts(relation.encoder, texts)

        def score_trees(edus: Edus) -> TorchTreeScores:
            return TorchTreeScores(
                relation.labeller,
                relation.span_encoder(for_relation, edus),
                structure.builder,
                structure.span_encoder(for_structure, edus),
            )

        for_segmenter = EncodedTexts(self.segmenter.encoder, texts)
        return TorchReading(self.segmenter.segmenter, for_segmenter, score_trees)

    @overrides(check_signature=False)
    def forward(self, documents: list[Document]) -> dict[str, Any]:
        reading = self.read([document.text for document in documents])
        return {"predictions": self.scorecard.add_parses(self.parser(), reading, documents)}


def _stage(kind: type[Stage], archive: str, home: Path, name: str) -> Stage:
    folder = home / STAGES_FOLDER / name
    packed = folder.is_dir() and any((home / file).exists() for file in ("weights.th", "best.th"))
    if packed:
        settings = json.loads((folder / "config.json").read_bytes())
        vocab = Vocabulary.from_files(folder / "vocabulary")
        model = Model.from_params(
            Params(settings), vocab=vocab, serialization_dir=str(folder), weights_follow=True
        )
    elif Path(archive).exists():
        model, config = load_archive(Path(archive))
        settings = config["model"]
    else:
        raise ModelError(f"{archive}: no such archive; train the pipeline's {name} model first")
    if not isinstance(model, kind):
        raise ModelError(f"{archive}: not a {name} model")
    if not packed:
        model.encoder.save_skeleton(folder)
        model.vocab.save_to_files(str(folder / "vocabulary"))
        (folder / "config.json").write_text(json.dumps(settings, indent=1))
    return model
