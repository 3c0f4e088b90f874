// The sandbox's time, as each person's phone would show it.

const formats = new Map();
let ahead = 0;

export const now = () => Date.now() / 1000 + ahead;

export function setNow(unix) {
  ahead = unix - Date.now() / 1000;
}

// With no zone, or one that this browser does not know, it is the browser's own.
function format(unix, zone, options) {
  const key = JSON.stringify([zone, options]);
  if (!formats.has(key)) {
    try {
      formats.set(key, new Intl.DateTimeFormat("en-GB", { ...options, timeZone: zone ?? undefined }));
    } catch {
      formats.set(key, new Intl.DateTimeFormat("en-GB", options));
    }
  }
  return formats.get(key).format(unix * 1000);
}

export const timeOf = (unix, zone) => format(unix, zone, { timeStyle: "short" });
export const weekdayOf = (unix, zone) => format(unix, zone, { weekday: "short" });
export const dateOf = (unix, zone) => format(unix, zone, { day: "numeric", month: "short" });
export const dayOf = (unix, zone) => format(unix, zone, { weekday: "long", day: "numeric", month: "long" });
export const placeOf = (zone) => zone?.split("/").at(-1).replaceAll("_", " ");

export function relative(unix) {
  const seconds = unix - now();
  const [unit, length] = [["day", 86400], ["hour", 3600], ["minute", 60]].find(([, each]) => Math.abs(seconds) >= each) ?? [];
  return unit ? new Intl.RelativeTimeFormat("en-GB").format(Math.trunc(seconds / length), unit) : "just now";
}

export function isNight(zone) {
  const hour = parseInt(timeOf(now(), zone), 10);
  return hour >= 23 || hour < 8;
}
