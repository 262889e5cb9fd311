// Minifying settles every #if, which is wrong for a macro that the page prepends, as three.js does with `defines`.

/** The macros whose value the page could change: those that the shader tests before it surely defines them, but for
 * include guards, and those of `given` that it uses.
 * @param {string} text @param {string[]} given */
export function openMacros(text, given) {
  const code = text.replace(/\\\r?\n/g, '').replace(/\/\/.*|\/\*[^]*?\*\//g, ' ');
  const words = new Set(code.match(/\w+/g));
  const open = new Set(given.filter((name) => words.has(name)));
  const directives = [...code.matchAll(/^[ \t]*#[ \t]*(\w+)(.*)/gm)].map(([, name, rest]) => [name, rest.trim()]);
  const settled = new Set(['defined']);
  /** For each open conditional, whether it is an include guard. @type {boolean[]} */
  const guards = [];
  for (const [index, [directive, rest]] of directives.entries()) {
    const names = rest.match(/\b[a-z_]\w*/gi) ?? [];
    const isGuard = directive === 'ifndef' && directives[index + 1]?.join(' ') === `define ${rest}`;
    if (directive.startsWith('if')) guards.push(isGuard);
    if (directive === 'endif') guards.pop();
    if (directive === 'define' && guards.every(Boolean)) settled.add(names[0] ?? '');
    if (!/^(if|ifn?def|elif)$/.test(directive) || isGuard) continue;
    for (const name of names) if (!settled.has(name) && !/^(GL_|__)/.test(name)) open.add(name);
  }
  return [...open];
}
