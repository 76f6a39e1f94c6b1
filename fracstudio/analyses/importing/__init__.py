"""Importing: any mix of files and folders joins a project. The window, the commands and Python share this logic."""

from fracstudio.analyses.importing.entries import Entry, read_files
from fracstudio.analyses.importing.files import import_files, join_files
from fracstudio.analyses.importing.merging import check, merge
from fracstudio.analyses.importing.names import is_nameless

__all__ = ["Entry", "check", "import_files", "is_nameless", "join_files", "merge", "read_files"]
