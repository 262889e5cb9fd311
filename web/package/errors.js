export class UsageError extends Error {
  name = 'UsageError';
}

export class Failure extends Error {
  name = 'Failure';
}

/** The user's text, for a message. Whoever shows the message escapes it.
 * @param {unknown} value */
export function quoted(value) {
  const longest = 300;
  const text = String(value);
  return `'${text.slice(0, longest)}${text.length > longest ? '...' : ''}'`;
}

/** @param {string} what @param {unknown} name @param {readonly string[]} choices */
export function unknown(what, name, choices) {
  return new UsageError(`there is no ${what} ${quoted(name)}; choose from ${choices.join(', ')}`);
}

/** The index of `name`, which is also its value in the C API.
 * @param {string} what @param {string} name @param {readonly string[]} choices */
export function choose(what, name, choices) {
  if (!choices.includes(name)) throw unknown(what, name, choices);
  return choices.indexOf(name);
}
