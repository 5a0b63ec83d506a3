#!/usr/bin/env bash
# Build the Dockerfile with buildah, and assess an essay in the image. It needs root.
# CI can pull no image, so Debian 12 with its Python 3.11 stands in for the base.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
chmod 755 "$scratch"
cd "$scratch"
export BUILDAH_ISOLATION=chroot
buildah() { command buildah --root "$scratch/images" --runroot "$scratch/run" --storage-driver vfs "$@"; }

mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
debootstrap --variant=minbase --include=python3-venv,python-is-python3 bookworm base "$mirror" >/dev/null
rm base/var/cache/apt/archives/*.deb
container=$(buildah from scratch)
buildah add --quiet "$container" base /
buildah config --env PATH=/usr/sbin:/usr/bin --env PIP_NO_INDEX=1 --env PIP_FIND_LINKS=/wheels \
  --env PIP_QUIET=1 "$container"
base=$(awk '$1 == "FROM" { print $2; exit }' "$checkout/Dockerfile")
buildah commit --quiet --rm "$container" "docker.io/library/$base"

"${PYTHON:-python3}" -m venv downloader
downloader/bin/pip download --quiet --dest wheels --constraint "$checkout/constraints.txt" \
  hatchling "$checkout"
buildah bud --pull-never --volume "$scratch/wheels:/wheels:ro" --tag draftmark "$checkout"

container=$(buildah from --pull-never draftmark)
[ "$(buildah run "$container" id -u)" = 10001 ]
buildah run --volume "$checkout/docs/examples:/examples:ro" "$container" \
  draftmark assess /examples/essay.txt --json | "${PYTHON:-python3}" "$checkout/tests/check_reply.py"
echo "Built the image, and assessed an essay in it."
