import type { Compiler, Options, ShaderSymbol, Stage } from '../index.js';

/** UTF-16 units of the text, as strings and editors count. */
export interface Span {
  from: number;
  to: number;
}

export interface Edit extends Span {
  text: string;
}

export interface Fix extends Edit {
  title: string;
}

export interface Note {
  name: string;
  message: string;
  /** None if it is about the whole shader. */
  span?: Span;
}

export interface Problem extends Note {
  severity: 'error' | 'warning' | 'note';
  notes: Note[];
  fixes: Fix[];
}

export interface Hover extends Span {
  /** The declaration, as GLSL. */
  code: string;
  /** Plain text: the comment on the declaration, or what kind of built-in it is. It may be empty. */
  about: string;
}

export interface Completion {
  label: string;
  kind: ShaderSymbol['kind'] | 'directive';
  /** Its declaration. It may be empty. */
  detail: string;
}

/** Every name that may stand in the span, nearest scope first. The editor filters them by what is typed. */
export interface Completions extends Span {
  items: Completion[];
}

export interface Signatures {
  /** Each parameter is a span of its `code`. */
  overloads: { code: string; parameters: Span[] }[];
  /** Indices of the overload that fits, and of the argument at the cursor. */
  overload: number;
  argument: number;
}

export interface Declaration extends Span, Pick<ShaderSymbol, 'kind' | 'name' | 'detail'> {
  /** The name of a field's struct or block, or of a parameter's function. */
  owner?: string;
}

/** What an editor asks of one text, which may be half typed. Make a new one for each change. */
export interface Inspection {
  readonly ok: boolean;
  /** With every syntax error. */
  readonly problems: Problem[];
  hover(offset: number): Hover | undefined;
  /** None in a comment, a number or a file's name. */
  completions(offset: number): Completions | undefined;
  /** Of the call whose parentheses hold the offset. */
  signatures(offset: number): Signatures | undefined;
  /** The name at the offset, with the span of that mention. */
  nameAt(offset: number): Declaration | undefined;
  /** None for a built-in. */
  definition(offset: number): Span | undefined;
  /** With the declarations. */
  references(offset: number): Span[];
  /** The globals that the text declares and their fields, in order. */
  outline(): Declaration[];
  /** Renames all overloads, and the name in inactive branches too. It throws `UsageError`, with the reason, if the
   * shader would change its meaning or gain an error. */
  rename(offset: number, name: string): Edit[];
}

/** It throws what `compiler.analyze` throws. */
export function inspect(
  compiler: Pick<Compiler, 'analyze' | 'builtins'>,
  stage: Stage,
  text: string,
  options?: Options,
): Inspection;
