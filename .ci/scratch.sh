# Moves to a temporary folder, removed at exit, where source/ is a copy of the tracked files as they are now.
checkout="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/source"
git -C "$checkout" ls-files -z | tar -C "$checkout" --null -T - -cf - | tar -C "$scratch/source" -xf -
cd "$scratch"
