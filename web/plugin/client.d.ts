declare module '*.glsl' {
  const source: string;
  export default source;
}
declare module '*.essl' {
  const source: string;
  export default source;
}
declare module '*.vert' {
  const source: string;
  export default source;
}
declare module '*.frag' {
  const source: string;
  export default source;
}
declare module '*.vs' {
  const source: string;
  export default source;
}
declare module '*.fs' {
  const source: string;
  export default source;
}
declare module '*.vsh' {
  const source: string;
  export default source;
}
declare module '*.fsh' {
  const source: string;
  export default source;
}
