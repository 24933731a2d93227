// Fills in sentences. In a language other than English, bot/canvas/translation.py has put each call's
// translation in the place of its English.

export const language = document.documentElement.lang;

export const _ = (message, values) => fill(message, values);

export const pgettext = (_context, message, values) => fill(message, values);

/**
 * A translation has its forms in the place of `one`, and in that of `many` a digit for each count up to 199,
 * which says what form it takes. From there on, the rules repeat every hundred.
 */
export function ngettext(one, many, count, values) {
  const form = Array.isArray(one) ? one[many[count < 200 ? count : 100 + (count % 100)]] : count === 1 ? one : many;
  return fill(form, { count, ...values });
}

export const percent = (share) => share.toLocaleString(language, { style: "percent" });

/** In English: "a, b, c", or in the "long" style "a, b, and c". */
export const listed = (items, style = "narrow") => new Intl.ListFormat(language, { style }).format(items);

/** The values are never read as a template, so braces in them stay as they are. */
function fill(template, values = {}) {
  return template.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}
