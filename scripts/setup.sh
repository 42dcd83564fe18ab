# Sourced by ./dev. Each function installs what is missing and is quick when nothing is.

build_packages=(g++ cmake ninja-build ccache git ca-certificates libcaf-dev nlohmann-json3-dev
  libyaml-cpp-dev libboost1.81-dev libboost-test1.81-dev libboost-json1.81-dev
  libcurl4-openssl-dev libre2-dev libcli11-dev libfmt-dev libssl-dev libtomlplusplus-dev)
lint_packages=(clang-format-19 clang-tidy-19)
test_packages=(openssl procps python3 chromium)
pnpm_version=11.29.2

export PATH="$root/.tools/node/bin:$root/.tools/pnpm/bin:$PATH:$root/build/prometheus/usr/bin"

need_packages() {
  if ! grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; then
    echo "This is not Debian 12, so nothing is installed for you. This step needs: $*" >&2
    return
  fi
  local missing=() package sudo=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Unpacked and not installed: installing would start a service that listens on every interface.
need_prometheus() {
  command -v promtool >/dev/null && command -v prometheus >/dev/null && return
  local sudo=()
  ((EUID == 0)) || sudo=(sudo)
  mkdir -p build/prometheus
  (
    cd build/prometheus
    apt-get download -qq prometheus || { "${sudo[@]}" apt-get update -qq && apt-get download -qq prometheus; }
    dpkg-deb --extract prometheus_*.deb .
    rm prometheus_*.deb
  )
}

# dsh needs Node 22.19; Debian 12 has 18.
need_node() {
  if [[ ! -x .tools/node/bin/node ]]; then
    mkdir -p .tools
    if command -v micromamba >/dev/null; then
      micromamba create -q -y -p "$root/.tools/node" --override-channels -c conda-forge nodejs=22
    else
      command -v npm >/dev/null || need_packages npm
      npm install --global --prefix .tools/node "node-linux-$(node -p process.arch)@22"
    fi
  fi
  [[ -x .tools/pnpm/bin/pnpm ]] || npm install --global --prefix .tools/pnpm "pnpm@$pnpm_version"
}

need_modules() {
  need_node
  local folder
  for folder; do
    cmp -s "$folder/pnpm-lock.yaml" "$folder/node_modules/.pnpm/lock.yaml" ||
      (cd "$folder" && pnpm install --frozen-lockfile --reporter=append-only >&2)
  done
}
