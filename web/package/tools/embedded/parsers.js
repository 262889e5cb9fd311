// The build bundles this file with the libraries that it names, so that the package has no dependencies.
import babelTraverse from '@babel/traverse';

export { parse as parseScript } from '@babel/parser';
export { parse as parsePage } from 'parse5';
export const traverse = babelTraverse.default;
