#!/bin/sh
# Adds the bundle that this file is in to the desktop's menu, for this user alone.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/512x512/apps"
cp "$here/fleetdesk.png" "$data/icons/hicolor/512x512/apps/"
{
  grep -v '^Exec=' "$here/fleetdesk.desktop"
  printf 'Exec="%s/fleetdesk" %%f\n' "$here"
} > "$data/applications/fleetdesk.desktop"
echo "fleetdesk is in the menu. Run this again if you move its folder."
