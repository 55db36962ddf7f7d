# Sourced by the scripts that need a program from conda-forge.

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
