"""The analyses on the synthetic field, as a visitor would run them."""

from fracstudio.analyses.lithology.labelling import Labelling
from fracstudio.analyses.lithology.labels import described
from fracstudio.analyses.registry import analyses
from fracstudio.messages import tr
from fracstudio.model.logs import nearest_rows
from fracstudio.model.project import Project
from fracstudio.progress import Progress

QUESTIONS = 30


def analysed(project: Project, progress: Progress) -> Project:
    """The core description stands in for the geologist, and is read only where a question is asked."""
    first, *others = project.wells
    labelling = Labelling(project, first, analyses()["lithology"].settings_for(project, first))
    description = described(project, first)
    for _ in progress.part(0, 0.1, tr("Answering questions")).over(range(QUESTIONS)):
        if question := labelling.question():
            first = labelling.answered(project, first, question, description[nearest_rows(first.depth, question.top)])
    project = project.with_subject(first)

    runs = [("lithology", others[-1].id), ("aperture", first.id), ("pay", first.id)]
    runs += [("planes", catalog.id) for catalog in project.catalogs]
    runs += [("stages", catalog.id) for catalog in project.catalogs if catalog.stages]
    runs += [("sets", catalog.id) for catalog in project.catalogs if catalog.mechanisms]
    for number, (key, subject_id) in enumerate(runs, 1):
        analysis, step = analyses()[key], 1 / (len(runs) + 1)
        part = progress.part(number * step, (number + 1) * step, analysis.title)
        project = analysis.apply(project, analysis.execute(project, project.find(subject_id), progress=part))
    return project
