# shellcheck shell=bash
# For tests that build plug-ins, on top of shrinking.sh.
# shellcheck source=tests/cli/shrinking.sh
source "$(dirname "${BASH_SOURCE[0]}")/shrinking.sh"

PLUGINS=$(mktemp -d)
trap 'rm -rf "$PLUGINS"' EXIT

# build_plugin NAME SOURCE [ARGUMENT...]: makes $PLUGINS/NAME.so.
build_plugin() {
    "${CC:-cc}" -O1 -shared -fPIC -I "$ROOT/core/include" "${@:2}" -o "$PLUGINS/$1.so"
}

# build_test_plugin NAME: from plugins/NAME.c, with the library linked in.
build_test_plugin() {
    build_plugin "$1" "$ROOT/tests/cli/plugins/$1.c" -I "$ROOT/core" \
        "$BUILD_DIR/core/libbeltbench.a" -pthread
}
