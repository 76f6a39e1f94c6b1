import threading
import time

from PySide6.QtCore import Qt

from fracstudio import InputError
from fracstudio.gui.panels.jobs import JobStatus
from fracstudio.gui.running import run_analysis


def until_cancelled(progress):
    while True:
        progress.report(0.5, "Halfway")
        time.sleep(0.002)


def test_work_runs_off_the_gui_thread_and_its_result_arrives_on_it(bench, settle):
    threads = []
    bench.jobs.start(
        "Job", lambda _: threading.get_ident(), lambda worker: threads.extend([worker, threading.get_ident()])
    )
    settle(bench)
    assert threads[0] != threads[1] == threading.get_ident()


def test_a_failed_job_gives_its_cause_and_changes_nothing(bench, settle):
    def fail(_progress):
        raise InputError("<b>GR</b> is constant.")

    before = bench.project
    job = bench.jobs.start("Job", fail, lambda _: bench.document.edit("Never", before.without("")))
    settle(bench)
    assert (job.state, bench.banner.text) == ("failed", "Job: <b>GR</b> is constant.")
    assert bench.project is before


def test_cancel_detaches_at_once_and_a_late_result_is_dropped(bench, qtbot, settle):
    release, results = threading.Event(), []
    job = bench.jobs.start("Deaf", lambda _: release.wait(), results.append)
    qtbot.mouseClick(bench.findChild(JobStatus).cancel_button, Qt.MouseButton.LeftButton)
    assert job.state == "cancelled"
    assert not bench.jobs.idle
    release.set()
    settle(bench)
    assert results == []


def test_closing_the_window_or_the_project_ends_its_jobs(bench, qtbot):
    first = bench.jobs.start("Long", until_cancelled)
    bench.projects.new()
    second = bench.jobs.start("Long", until_cancelled)
    qtbot.waitUntil(lambda: second.message == "Halfway")
    assert bench.close()
    assert (first.state, second.state, bench.jobs.idle) == ("cancelled", "cancelled", True)


def test_a_result_whose_catalog_was_deleted_is_dropped_with_a_message(bench, demo, settle):
    bench.document.edit("Set up", demo)
    run_analysis(bench, "planes", core := demo.catalogs[1])
    bench.document.edit("Remove", without := demo.without(core.id))
    settle(bench)
    assert bench.project is without
    assert "dropped" in bench.banner.text
