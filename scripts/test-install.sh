#!/usr/bin/env bash
# Installs outside the checkout in each documented way, and uses the result in an empty folder.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
module=$(go list -m)
cache=$(go env GOMODCACHE)
# The copy fetched below must not stay in the module cache, where it would pass for a release.
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT

make --silent install PREFIX="$work/made"
"$work/made/bin/tenfold" --version

make --silent dist TARGETS="$(go env GOOS)/$(go env GOARCH)"
(cd dist && sha256sum --check SHA256SUMS)
mkdir "$work/unpacked" "$work/empty"
tar -xzf dist/tenfold-*.tar.gz -C "$work/unpacked" --strip-components 1

# A local repository of the tracked files stands in for the module's URL.
mkdir "$work/origin"
git ls-files -z | tar --null -T - -cf - | tar -xf - -C "$work/origin"
git -C "$work/origin" init --quiet
git -C "$work/origin" add --all --force
git -C "$work/origin" -c user.name=test -c user.email=test@example.invalid commit --quiet --message test
(
  cd "$work"
  export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$work/origin.insteadOf" GIT_CONFIG_VALUE_0="https://$module"
  CGO_ENABLED=0 GOBIN=$work/installed GOMODCACHE=$work/modules GOPROXY=file://$cache/cache/download GOPRIVATE=$module GONOSUMDB='*' \
    go install -trimpath "$module/runner/cmd/tenfold@latest"
)

cd "$work/empty"
export TENFOLD_DATA=$work/no-data XDG_CACHE_HOME=$work/cache
"$work/unpacked/tenfold" reproduce >archive.txt
"$work/installed/tenfold" reproduce zhang2008/medical >git.txt
grep -q 'Run on synthetic samples' archive.txt
grep -q 'Run on synthetic samples' git.txt
