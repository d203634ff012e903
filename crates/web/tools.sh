# Puts what the page needs on PATH: Node.js, and a Rust that builds for WebAssembly. Whatever is
# lacking is installed, by rustup or else into target/ from conda-forge. Source it at the root.

wasm=wasm32-unknown-unknown

missing() {
    echo "The page needs $1, which is not here and could not be installed. $2" >&2
    exit 1
}

# Takes a folder's name and packages.
from_conda_forge() {
    local folder=$PWD/target/tools/$1
    if [ ! -e "$folder/whole" ]; then
        command -v micromamba >/dev/null || return 1
        rm -rf "$folder"
        micromamba create -qy -p "$folder" -c conda-forge "${@:2}" || return 1
        touch "$folder/whole"
    fi
    PATH=$folder/bin:$PATH
}

has_node() {
    command -v npm >/dev/null && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'
}

command -v cargo >/dev/null || missing Rust "Get it from https://rustup.rs."
has_node || from_conda_forge node nodejs=20 ||
    missing "Node.js 20 or later, with npm" "Get it from https://nodejs.org."
[ -d "$(rustc --print target-libdir --target $wasm)" ] ||
    { command -v rustup >/dev/null && rustup target add $wasm; } ||
    from_conda_forge rust rust=1.96.0 rust-std-$wasm=1.96.0 ||
    missing "Rust's library for WebAssembly" "With rustup, run: rustup target add $wasm"
