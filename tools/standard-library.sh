# Sourced by the scripts that build for another target.

# provide_std TARGET: sets the array `build_std` to the cargo flags that TARGET needs. Unless the
# toolchain has that target's standard library, it is built from source, which comes from conda-forge
# unless the toolchain has that.
provide_std() {
    build_std=()
    local sysroot library=lib/rustlib/src/rust/library
    sysroot=$(rustc --print sysroot)
    [ ! -d "$sysroot/lib/rustlib/$1/lib" ] || return 0
    if [ ! -f "$sysroot/$library/Cargo.lock" ]; then
        local source
        source=$(conda_package "rust-src==$(rustc -vV | sed -n 's/^release: //p')")
        export __CARGO_TESTS_ONLY_SRC_ROOT=$source/$library
    fi
    export RUSTC_BOOTSTRAP=1
    build_std=(-Zbuild-std=std,panic_abort)
}

# conda_package SPEC: installs SPEC from conda-forge unless it is there, and prints its folder.
conda_package() {
    local cache=${XDG_CACHE_HOME:-$HOME/.cache}/fileselect
    local folder=$cache/${1//=/-}
    if [ ! -f "$folder/.complete" ]; then
        rm -rf "$folder"
        MAMBA_ROOT_PREFIX=$cache/mamba micromamba create -y -q -p "$folder" -c conda-forge "$1" >&2 || return
        touch "$folder/.complete"
    fi
    echo "$folder"
}
