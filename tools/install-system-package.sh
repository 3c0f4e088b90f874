#!/bin/sh
# Usage: install-system-package.sh redis|chromium|emoji-font|npm|caddy
# Installs it with the system's package manager, unless it is there already.
set -eu
wanted=$1

has() {
    command -v "$1" >/dev/null 2>&1
}

is_present() {
    case $wanted in
        redis) has redis-server || has valkey-server ;;
        chromium) [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome ;;
        npm | caddy) has "$wanted" ;;
        emoji-font) [ -d /System/Library/Fonts ] || [ -n "$(fc-list :charset=1f525 2>/dev/null)" ] ;;
    esac
}

give_up() {
    echo "Could not install $wanted: $1. Install it yourself and try again." >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Only the program: Debian's package would also start a web server on port 80.
unpack_caddy() (
    folder=$(mktemp -d) && trap 'rm -rf "$folder"' EXIT && cd "$folder" &&
        apt-get download -qq caddy && dpkg-deb -x caddy_*.deb . && as_root install usr/bin/caddy /usr/local/bin/
)

install_package() {
    if [ "$manager:$1" = apt-get:caddy ]; then unpack_caddy; return; fi
    case $manager in
        apt-get) as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$1" ;;
        dnf) as_root dnf install -y "$1" ;;
        apk) as_root apk add "$1" ;;
        pacman) as_root pacman -S --needed --noconfirm "$1" ;;
        brew) brew install "$1" ;;
    esac
}

if is_present; then exit 0; fi

for manager in apt-get dnf apk pacman brew none; do
    if has "$manager"; then break; fi
done
[ "$manager" != none ] || give_up "found none of apt-get, dnf, apk, pacman and brew"
[ "$manager" = brew ] || [ "$(id -u)" = 0 ] || has sudo || give_up "that takes root or sudo"

# Names differ between releases too, so each is tried until one works.
case $wanted:$manager in
    redis:apt-get) names="redis-server valkey-server" ;;
    redis:*) names="redis valkey" ;;
    chromium:apt-get) names="chromium chromium-browser" ;;
    chromium:*) names=chromium ;;
    npm:brew) names=node ;;
    npm:* | caddy:*) names=$wanted ;;
    emoji-font:apt-get) names=fonts-noto-color-emoji ;;
    emoji-font:dnf) names="google-noto-color-emoji-fonts google-noto-emoji-color-fonts" ;;
    emoji-font:apk) names=font-noto-emoji ;;
    emoji-font:pacman) names=noto-fonts-emoji ;;
    emoji-font:brew) names=font-noto-color-emoji ;;
esac

echo "This machine has no $wanted, so it will now be installed with $manager. You may be asked for your password."
# One broken package source is no reason not to try the others.
if [ "$manager" = apt-get ]; then as_root apt-get update -qq || true; fi
for name in $names; do
    if install_package "$name"; then exit 0; fi
done
give_up "$manager failed"
