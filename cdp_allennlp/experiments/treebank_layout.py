"""Finding the three splits in a treebank's folder."""

from pathlib import Path

from cdp_allennlp.core.errors import InputError


def find_splits(treebank: Path) -> dict[str, str]:
    """Dataset paths for train, validation and test, from a checkout of GCDT or GUM, from folders
    named for the splits, or else from CDTB-14's file numbers."""
    if not treebank.is_dir():
        raise InputError(f"{treebank}: no such folder; name the one that holds the treebank")
    root = treebank.resolve()
    root = next(filter(Path.is_dir, (root / "data/rs3", root / "rst/rstweb")), root)
    folders = {child.name.lower(): str(child) for child in root.iterdir() if child.is_dir()}
    if not (train := folders.get("train") or folders.get("training")):
        return {part: f"{root}#{part}" for part in ("train", "validation", "test")}
    if "test" not in folders:
        raise InputError(f"{treebank} has a train folder and no test folder")
    test = folders["test"]
    if dev := folders.get("dev") or folders.get("validate") or folders.get("validation"):
        return {"train": train, "validation": dev, "test": test}
    return {"train": f"{train}#train", "validation": f"{train}#validation", "test": test}
