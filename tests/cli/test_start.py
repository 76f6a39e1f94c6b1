import subprocess
import sys

from fracstudio.analyses.registry import analyses


def test_an_analysis_is_found_by_its_own_key():
    assert [analysis.key for analysis in analyses().values()] == list(analyses())


def test_a_command_loads_no_other_analysis():
    command = [sys.executable, "-X", "importtime", "-m", "fracstudio", "stages", "--help"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "analyses.stages.analysis" in loaded
    assert "analyses.petrophysics.analysis" not in loaded
