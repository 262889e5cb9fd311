// What PixiJS 8 makes of the two texts of a GlProgram.
/** @import { Stage } from '../../index.js' */
/** @import { Part } from './constants.js' */
import { addedAt, replaced, textOf } from './edits.js';

const VERSION = '#version 300 es';
const PRECISIONS = { vertex: 'highp', fragment: 'mediump' };
// With no version line, the text is written as GLSL ES 3.00 and compiled as 1.00.
const AS_ES_100 = {
  vertex: '#define in attribute\n#define out varying\n',
  fragment: '#define in varying\n#define finalColor gl_FragColor\n#define texture texture2D\n',
};

/** @param {Part[]} parts @param {Stage} stage @param {string} fragmentText which decides the version of both */
export function completedByPixi(parts, stage, fragmentText) {
  const isEs300 = fragmentText.includes(VERSION);
  const own = replaced(parts, isEs300 ? /#version 300 es/g : /out vec4 finalColor;/g, () => []);
  const precision = textOf(own).startsWith('precision') ? '' : `precision ${PRECISIONS[stage]} float;\n`;
  return [addedAt(parts[0], (isEs300 ? `${VERSION}\n` : AS_ES_100[stage]) + precision), ...own];
}
