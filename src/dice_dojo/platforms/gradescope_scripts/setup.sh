#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"

# Ubuntu 22.04's python3.11 is a release candidate, which sorts before 3.11.0 final.
usable() {
    "$1" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11, 0, "final"))' 2>/dev/null
}

python=python3
if ! usable "$python"; then
    if command -v apt-get >/dev/null; then
        export DEBIAN_FRONTEND=noninteractive
        apt-get update
        apt-get install -y python3-venv
        if ! usable "$python"; then
            apt-get install -y software-properties-common gnupg
            add-apt-repository -y ppa:deadsnakes/ppa
            apt-get install -y python3.12 python3.12-venv
            python=python3.12
        fi
    elif command -v dnf >/dev/null; then
        dnf install -y python3.12
        python=python3.12
    fi
fi
if ! usable "$python"; then
    echo "Dice Dojo needs Python 3.11 or newer. Choose a newer Ubuntu as the base image." >&2
    exit 1
fi
"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --quiet -r "$root/source/requirements.txt"
