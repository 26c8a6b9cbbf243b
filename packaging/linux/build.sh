#!/usr/bin/env bash
# Builds a .deb that needs no Python, then unpacks and tries it: `packaging/linux/build.sh [OUT]`.
# Needs micromamba, desktop-file-utils and appstream. OUT keeps the environment for the next build.
# OpenSSL remembers that environment's path, so never build a release in a folder open to all.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
checkout=$(realpath "$here/../..")
out=$(realpath -m "${1:-$checkout/build}")
environment=$out/env
root=$out/root
umask 022

freeze() {
    [[ -d $environment ]] ||
        micromamba create --yes --quiet --prefix "$environment" --file "$here/../environment.yml"
    micromamba run --prefix "$environment" "$here/../freeze.sh" "$out"
}

place() {
    install -D --mode=644 "$1" "$root/usr/$2"
}

completion() {
    _LARE_COMPLETE=source_$1 "$out/lare/lare"
}

arrange() {
    rm -rf "$root"
    mkdir -p "$root"/{DEBIAN,opt,usr/bin}
    cp --archive --link "$out/lare" "$root/opt/lare"
    ln -s /opt/lare/lare "$root/usr/bin/lare"
    place "$here/lare.desktop" share/applications/lare.desktop
    place "$here/app.lare.desktop.metainfo.xml" share/metainfo/app.lare.desktop.metainfo.xml
    place "$here/lare-watch.service" lib/systemd/user/lare-watch.service
    place "$checkout/resources/icons/lare.svg" share/icons/hicolor/scalable/apps/lare.svg
    place "$out/lare/NOTICES.txt" share/doc/lare-desktop/copyright
    completion bash | place /dev/stdin share/bash-completion/completions/lare
    completion fish | place /dev/stdin share/fish/vendor_completions.d/lare.fish
    # zsh runs this file at the first Tab, which should complete too.
    { completion zsh && echo _lare_completion; } | place /dev/stdin share/zsh/vendor-completions/_lare
    desktop-file-validate "$root"/usr/share/applications/*
    appstreamcli validate --no-net "$root"/usr/share/metainfo/*
}

pack() {
    local version architecture
    version=$("$out/lare/lare" --version | cut -d' ' -f2)
    architecture=$(dpkg --print-architecture)
    deb=$out/lare-desktop_${version}_$architecture.deb
    cat >"$root/DEBIAN/control" <<EOF
Package: lare-desktop
Version: $version
Architecture: $architecture
Maintainer: ${MAINTAINER:-$(git -C "$checkout" log -1 --format='%an <%ae>')}
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: libc6 (>= 2.34), ca-certificates, $(paste -sd, "$here/qt-packages.txt")
Recommends: xdg-utils
Section: graphics
Priority: optional
Description: offline photo search that shows where things are
 LARE finds anything in a personal photo library, above all small things in
 crowded photos. It needs the network only once, to download its model.
EOF
    dpkg-deb --root-owner-group -Zzstd -z3 --build "$root" "$deb"
}

# With no model in place, since only installing one needs the network and torch.
try() {
    export LARE_MODELS=$out/models
    rm -rf "$root" "$LARE_MODELS"
    dpkg-deb --extract "$deb" "$root"
    "$environment/bin/python" "$here/../check_install.py" "$root/opt/lare/lare"
}

freeze
arrange
pack
try
du -h "$deb"
