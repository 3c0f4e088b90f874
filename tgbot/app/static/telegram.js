// What Telegram's client gives the page. Its script adds comforts, and everything works without it.
/** @import { WebApp } from "@twa-dev/types" */

const launch = new URLSearchParams(location.hash.slice(1));

/** @returns {WebApp | undefined} */
const webApp = () => Reflect.get(window, "Telegram")?.WebApp;

// The script keeps a copy, for a reload that has lost the address's end.
export const launchData = () => launch.get("tgWebAppData") ?? webApp()?.initData ?? "";

export const startParam =
  new URLSearchParams(location.search).get("tgWebAppStartParam") ?? launch.get("tgWebAppStartParam") ?? "";

let isActive = true;
let hasBack = false;

export const isInView = () => isActive && !document.hidden;

/** @param {string} version */
const since = (version) => (webApp()?.isVersionAtLeast(version) ? webApp() : undefined);

/** @param {"light" | "medium" | "heavy" | "rigid"} style */
export const buzz = (style) => since("6.1")?.HapticFeedback.impactOccurred(style);

/** @param {boolean} on */
export function showBackButton(on) {
  hasBack = on;
  since("6.1")?.BackButton[on ? "show" : "hide"]();
}

/** Returns whether it could. @param {string} link @param {string} text */
export function shareInTelegram(link, text) {
  webApp()?.openTelegramLink(`https://t.me/share/url?url=${encodeURIComponent(link)}&text=${encodeURIComponent(text)}`);
  return Boolean(webApp());
}

function applyTheme() {
  const background =
    webApp()?.themeParams.bg_color ?? launch.get("tgWebAppThemeParams")?.match(/"bg_color":\s*"(#\w{6})"/)?.[1];
  const isDark = background
    ? Number.parseInt(background.slice(3, 5), 16) < 128
    : matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.classList.toggle("dark", isDark);
  const edge = /** @type {`#${string}`} */ (getComputedStyle(document.documentElement).getPropertyValue("--edge"));
  since("6.9")?.setHeaderColor(edge);
  since("7.10")?.setBottomBarColor(edge);
}

/** @param {() => void} goBack @param {() => void} viewChanged */
export function joinTelegram(goBack, viewChanged) {
  const setActive = (/** @type {boolean} */ active) => {
    isActive = active;
    viewChanged();
  };
  const join = () => {
    const app = webApp();
    applyTheme();
    if (!app) return;
    app.ready();
    app.expand();
    app.onEvent("themeChanged", applyTheme);
    app.onEvent("activated", () => setActive(true));
    app.onEvent("deactivated", () => setActive(false));
    since("6.1")?.BackButton.onClick(goBack);
    since("7.7")?.disableVerticalSwipes();
    showBackButton(hasBack);
  };
  document.addEventListener("visibilitychange", viewChanged);
  if (!webApp()) document.getElementById("telegram")?.addEventListener("load", join);
  join();
}
