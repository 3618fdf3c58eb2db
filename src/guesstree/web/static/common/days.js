// Days, written as 2025-03-31.

/** By the player's own clock, as the puzzle changes at local midnight. */
export const dayAt = (time) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

export const today = () => dayAt(Date.now());

export const isDay = (text) => new Date(text).toJSON()?.slice(0, 10) === text;

export const dayText = (day) =>
  new Date(day).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
