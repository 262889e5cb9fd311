// ES 1.00 lets a loop's counter index the colours, which glslang refuses.
void main() {
  for (int i = 0; i < 1; i++) gl_FragData[i] = vec4(0.5);
  for (int i = 0; i < 4; i++) gl_FragData[0][i] += 0.25;
}
