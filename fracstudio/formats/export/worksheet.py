"""A sheet of a workbook that keeps every digit."""

from collections.abc import Sequence

from xlsxwriter.worksheet import Worksheet


class ExactSheet(Worksheet):
    def _xml_number_element(self, number: float, attributes: Sequence[tuple[str, object]] = ()) -> None:
        """xlsxwriter's own writes 16 digits where some numbers need 17, and escapes attributes that never need it."""
        tag = "<c"
        for key, value in attributes:
            tag += f' {key}="{value}"'
        self.fh.write(f"{tag}><v>{float(number)!r}</v></c>")
