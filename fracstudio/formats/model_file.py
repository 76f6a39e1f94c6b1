"""A `.fracmodel` file: a project that holds one saved model and nothing else."""

from pathlib import Path

from fracstudio.errors import InputError
from fracstudio.formats.store import load_project, save_project
from fracstudio.model.project import Project
from fracstudio.model.results import SavedModel

SUFFIX = ".fracmodel"


def save_model(model: SavedModel, path: Path) -> None:
    save_project(Project(models=(model,)), path)


def load_model(path: Path) -> SavedModel:
    models = load_project(path).models
    if len(models) != 1:
        raise InputError(f"{path.name} holds {len(models)} models, not one. Export the one to use.")
    return models[0]
