import type { Linked, Options, Stage } from '../index.js';

export { Failure, UsageError } from '../index.js';

/** The keys of glvet.json, but for `overrides`. They overrule it, and their paths start at the project's `root`. */
export interface ProjectOptions extends Options {
  /** Of a file whose name tells none. */
  stage?: Stage;
  include?: string | readonly string[];
  /** `three`, `shadertoy` or a file; in a list, the outermost first. */
  prelude?: string | readonly string[];
  library?: boolean;
  exclude?: string | readonly string[];
  warningsAsErrors?: boolean;
}

/** From 0, in UTF-16 units, as the Language Server Protocol counts. */
export interface Position {
  line: number;
  character: number;
}

/** A range in a file. Offsets are UTF-16 units from after any byte order mark. */
export interface Location {
  /** Absolute and free of links, or a built-in prelude's name, such as `<three-glsl1>`. */
  file: string;
  from: number;
  to: number;
  start: Position;
  end: Position;
}

export interface Remark {
  severity: 'error' | 'warning' | 'note';
  /** Stable. A note named `included-from` marks each include that leads to the place, the innermost first. */
  name: string;
  message: string;
  location?: Location;
  /** A fix: what to write at `location`. */
  replacement?: string;
}

export interface Finding extends Remark {
  notes: Remark[];
}

/** One shader as a browser would be given it. */
export interface Assembled {
  file: string;
  stage: Stage;
  /** With its includes and its prelude. `compile(stage, text, options)` gives the same verdict. */
  text: string;
  options: Options;
  /** What a bundler gives the page: with its includes, but with no prelude, and with three.js's `#include <chunk>`. */
  bundled: string;
  /** With `ship` or a `target`, if it is valid. */
  code?: string;
  /** Where a range of `text` was written. Both count UTF-16 units. */
  toSource(from: number, to?: number): Location;
  /** Where a file's offset lies in `text`: nowhere, once, or once for each time that the file is included. */
  fromSource(file: string, offset: number): number[];
}

/** The verdict on a shader or a pair. */
export interface Checked {
  /** A shader is skipped when its text, or that of a chunk that a script registers, can't be known; `reason` says why. */
  status: 'valid' | 'refused' | 'skipped';
  reason?: string;
  diagnostics: Finding[];
  /** One, or the vertex and then the fragment shader; none if a script's is skipped. */
  shaders: Assembled[];
  /** The diagnostics as the command prints them. */
  report: string;
  /** What `--json` writes. */
  reply?: Partial<Linked>;
  /** In a script: where each shader is written or used. */
  places?: Location[];
}

export interface FileResult {
  /** There is no `problem`, and nothing was refused. */
  ok: boolean;
  /** One for a shader's file, or one for each of its pairs; any number for a script or a page. */
  checked: Checked[];
  /** What stopped the check: a file that can't be read or parsed, a name that tells no stage, a wrong glvet.json. */
  problem?: { message: string; file: string };
  /** Every file that was read, as real paths: the file itself, includes, preludes, imports and glvet.json. */
  dependencies: string[];
  /** Paths that were looked for in vain. Making one may change the result. */
  missing: string[];
  /** Whether anything that the check looked at on the disk has changed since. */
  hasChanged(): boolean;
}

export interface CheckOptions {
  /** Link a file with those of the other stage that share its name, and the pairs in a script. */
  link?: boolean;
  /** Also make each valid shader's `code`, as `--ship` does. */
  ship?: boolean;
  /** Laid over the project's. */
  options?: ProjectOptions;
}

export interface Project {
  /** Unsaved texts by path, which replace or add to the files on disk. Change it between calls as you like. */
  readonly overlay: Map<string, string>;
  /** Reads afresh, and keeps nothing. It throws `UsageError` for wrong options and `Failure` if the module traps. */
  check(file: string, options?: CheckOptions): Promise<FileResult>;
  /** The shaders, scripts and pages that `glvet check FOLDER` would look at. */
  find(folder?: string, options?: ProjectOptions): Promise<string[]>;
}

/** `root` stands for the command's working folder. */
export function openProject(settings?: {
  root?: string;
  options?: ProjectOptions;
  overlay?: Map<string, string>;
}): Promise<Project>;

/** Like `project.check`, but the text decides the stage if nothing else does. `isPart` says that the file has no `main`
 * and no option completes it; if it has no stage either, it is checked as a library. `guessed` holds those options. */
export function checkByGuess(
  project: Project,
  file: string,
  options?: CheckOptions,
): Promise<FileResult & { guessed: ProjectOptions; isPart: boolean }>;

/** A message or a report, with glvet.json's keys where it names the command's flags. */
export function withoutFlags(message: string): string;
