#!/bin/sh
# Adds the application in this folder to your menu, and makes it open .frac files. Run it again if you move the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
install -Dm644 "$here/fracstudio.svg" "$share/icons/hicolor/scalable/apps/fracstudio.svg"
install -Dm644 "$here/fracstudio-mime.xml" "$share/mime/packages/fracstudio.xml"
mkdir -p "$share/applications"
{
    grep -v '^Exec=' "$here/fracstudio.desktop"
    printf 'Exec="%s/fracstudio" %%F\n' "$here"
} >"$share/applications/fracstudio.desktop"
if command -v update-mime-database >/dev/null; then update-mime-database "$share/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$share/applications"; fi
echo "FracStudio is in your menu."
