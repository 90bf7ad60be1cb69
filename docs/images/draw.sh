#!/usr/bin/env bash
# Draws the manual's pictures with `beltbench show`, into DIRECTORY or else beside this script.
#
#     PATH=$PWD/build:$PATH docs/images/draw.sh [DIRECTORY]
set -euo pipefail
images=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
out=$(cd "${1:-$images}" && pwd)

# A picture's title is the name of its file, so each is drawn from a folder that holds it.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$images"/*.yaml "$scratch"
cd "$scratch"

for scenario in *.yaml; do
    beltbench show "$scenario" --timeout 600 -o "$out/${scenario%.yaml}.svg"
done

# draw_example PROBLEM OPTION...: draws the first scenario on that problem's page.
draw_example() {
    awk '/^```/ { inside = /^```yaml/ && !seen++; next } inside' \
        "$images/../problems/$1.md" >"$1.yaml"
    beltbench show "$1.yaml" "${@:2}" --timeout 600 -o "$out/$1.svg"
}
draw_example lookup -a naive,top-left --tick 4
draw_example pairs -a naive,corner-test
draw_example tunnel -a naive,endpoint
draw_example shapes -a naive,bounding-box
draw_example play -a naive,axis-split --tick 20 --window 0,0,40,32
draw_example transport
