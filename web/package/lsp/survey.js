// Which files may include which, by the words in them. It errs on the side of more, and costs far less than checks.
import path from 'node:path';

/** The word by which an include or an import would name the file. @param {string} file */
function stemOf(file) {
  const stem = path.basename(file).split('.')[0];
  return stem === 'index' ? path.basename(path.dirname(file)) : stem;
}

export class Survey {
  #files;

  /** @param {string[]} files @param {(file: string) => string} textOf */
  constructor(files, textOf) {
    this.#files = Array.from(new Set(files), (file) => {
      const text = textOf(file);
      const naming = text.match(/#\s*(include|pragma)\b.*|\b(from|import|require)\s*\(?['"].*/g) ?? [];
      return { file, naming: naming.join('\n'), mayBeWhole: !file.endsWith('.glsl') || /\bmain/.test(text) };
    });
  }

  /** Nearest first.
   * @param {string} file @param {string} config the text of its glvet.json, which may name preludes
   * @param {boolean} onlyWhole leaves out those that surely have no main */
  leadingTo(file, config, onlyWhole) {
    const reached = new Map([[file, false]]);
    const hasPrelude = config.includes('"prelude"');
    for (const known of reached.keys()) {
      const stem = stemOf(known);
      const mayBePrelude = hasPrelude && config.includes(path.basename(known));
      for (const { file: other, naming, mayBeWhole } of this.#files) {
        if (mayBePrelude || naming.includes(stem)) reached.set(other, !onlyWhole || mayBeWhole || hasPrelude);
      }
    }
    return [...reached].filter(([other, isWanted]) => isWanted && other !== file).map(([other]) => other);
  }
}
