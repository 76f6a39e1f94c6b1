"""The files that are looked for in a folder. A file that is named is read whatever its suffix."""

SUFFIXES = (
    *(".las", ".dlis"),
    *(".csv", ".tsv", ".txt", ".dat", ".asc", ".prn", ".dev"),
    *(".xlsx", ".xlsm", ".xls"),
    *(".xml", ".qml", ".quakeml", ".reloc", ".growclust_cat"),
)
