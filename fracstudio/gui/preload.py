"""Loads the code of a project's views in the job that brings its data, so that showing them does not stall."""

from importlib import import_module

from fracstudio.model.project import Project


def preload_views(project: Project) -> Project:
    for subjects, panel in ((project.wells, "tracks.panel"), (project.catalogs, "events.events_panel")):
        if subjects:
            import_module(f"{__package__}.{panel}")
    if len(project.wells) > 1:  # The correlation panel orders its proposals with scipy.
        import_module("fracstudio.algorithms.correlation.questions")
    if any(catalog.pumping or catalog.stages for catalog in project.catalogs):
        import_module(f"{__package__}.events.stages_panel")
    return project
