from fracstudio import read_logs
from fracstudio.analyses.corrections import with_unit
from fracstudio.formats.export.las import write_las


def test_a_unit_chosen_against_the_values_survives_a_las_export(file, tmp_path):
    path = file("DEPTH (m),NPHI (v/v)\n1000,20\n1000.5,25\n1001,30\n")
    (guessed,), (chosen,) = read_logs(path), read_logs(path, units={"NPHI": "v/v"})
    assert guessed.curve("NPHI").unit == "%"
    for well in (chosen, guessed.with_curve(with_unit(guessed.curve("NPHI"), "v/v"))):
        write_las(well, tmp_path / "out.las")
        assert read_logs(tmp_path / "out.las")[0].curve("NPHI").unit == "v/v"
    assert with_unit(chosen.curve("NPHI"), "%").description == ""
