// An invariant built-in input needs an invariant output only if it is active.
invariant gl_FragCoord;
invariant gl_PointCoord;
invariant gl_FragData;
void main() {
  if (false) gl_FragColor = gl_PointCoord.xyxy;
}
