# Sourced by the scripts that build for another target.

. "$(dirname "${BASH_SOURCE[0]}")/conda.sh"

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
