/** Release e8f78ee showed Foundry's timestamps. This words those in a recorded text as they are worded today. */
export const withNamedDates = (text) =>
  text.replace(/0000-01-0?(\d+)(?: (\d\d:\d\d):\d\d)?/g, (_, day, time) =>
    [`${day} January`, "year 0", ...(time ? [time] : [])].join(", "),
  );
